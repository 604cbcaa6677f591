package dev.weir.project.context;

import dev.weir.base.EngineKind;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.project.macro.Macros;
import dev.weir.project.manifest.Address;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.NodeEngines;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.relation.RelationObject;
import dev.weir.project.settings.BaseContext;
import dev.weir.project.settings.PackageSettings;
import dev.weir.project.settings.ProjectSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the templates of all nodes share. It is built once, and threads may share it. */
public final class ProjectContext {
  private final ProjectSettings settings;
  private final List<PackageSettings> packages;
  private final Macros macros;
  private final Event.Listener listener;
  private final Map<String, BaseContext> bases = new HashMap<>();
  private final Set<String> warned = ConcurrentHashMap.newKeySet();

  public ProjectContext(
      ProjectSettings settings,
      List<PackageSettings> packages,
      Macros macros,
      Event.Listener listener) {
    this.settings = settings;
    this.packages = List.copyOf(packages);
    this.macros = macros;
    this.listener = listener;
    packages.forEach(owner -> bases.put(owner.name(), settings.context(settings.vars(owner))));
    macros.warnings().forEach(this::warnOnce);
  }

  public ProjectSettings settings() {
    return settings;
  }

  /** The engine of whatever names none. */
  public EngineKind usualEngine() {
    return settings.target().engine().kind();
  }

  /** The engine that a node's config names, or else the usual one. */
  public EngineKind engineOf(ResourceType type, Config config) {
    return NodeEngines.named(type, config).orElse(usualEngine());
  }

  public Macros macros() {
    return macros;
  }

  /** The names that a package's YAML files see. */
  public BaseContext base(String packageName) {
    return Objects.requireNonNull(bases.get(packageName), packageName);
  }

  public Address address(String database, String schema, String name) {
    return Address.of(settings.target().database(), database, schema, name);
  }

  /** Where a node stands until its config is known. */
  public Address defaultAddress(String name) {
    return address(settings.target().database(), settings.target().schema(), name);
  }

  public RelationObject relation(Address address) {
    return RelationObject.create(address.database(), address.schema(), address.relation().name());
  }

  RuntimeConfig configuration() {
    return new RuntimeConfig(settings, packages);
  }

  void warnOnce(Problem problem) {
    if (warned.add(problem.message())) {
      listener.on(new Event.Warning(problem));
    }
  }

  Event.Listener listener() {
    return listener;
  }
}
