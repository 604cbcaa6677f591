package dev.weir.project.context;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.Version;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what a {@code ref()} or a {@code source()} names. Threads may share it. */
public final class References {
  private final String root;
  private final boolean ownPackageFirst;
  private final Map<Reference.Kind, Map<String, List<Definition>>> named =
      new EnumMap<>(Reference.Kind.class);

  /** Indexes the nodes that each function can name, the disabled ones too. */
  public References(ProjectSettings settings, Map<Reference.Kind, List<Definition>> nodes) {
    root = settings.name();
    ownPackageFirst =
        settings
            .projectFlag("require_ref_searches_node_package_before_root")
            .map(Yaml::flag)
            .orElse(false);
    nodes.forEach(
        (kind, all) -> {
          Map<String, List<Definition>> byName =
              named.computeIfAbsent(kind, key -> new HashMap<>());
          for (Definition node : all) {
            String source =
                kind == Reference.Kind.SOURCE ? node.fqn().get(node.fqn().size() - 2) + "." : "";
            byName.computeIfAbsent(source + node.name(), name -> new ArrayList<>()).add(node);
          }
        });
  }

  /** Whether a node is the version named. To name none is to name the latest. */
  public static boolean hasVersion(Definition node, @Nullable String version) {
    return version == null
        ? node.version().map(Version::isLatest).orElse(true)
        : node.version().map(Version::text).filter(version::equals).isPresent();
  }

  /** Every enabled version of what a reference names, or else the one node that has none. */
  public List<Definition> versions(Reference reference, String fromPackage) {
    List<Definition> enabled =
        anyVersion(reference).stream().filter(node -> node.config().isEnabled()).toList();
    List<Definition> own =
        enabled.stream().filter(node -> node.packageName().equals(fromPackage)).toList();
    return own.isEmpty() ? enabled : own;
  }

  /** The enabled node: the project's, else that of the asking package, else the only other. */
  public Optional<Definition> find(Reference reference, String fromPackage) {
    List<Definition> enabled = new ArrayList<>(candidates(reference));
    enabled.removeIf(node -> !node.config().isEnabled());
    for (String preferred :
        ownPackageFirst ? List.of(fromPackage, root) : List.of(root, fromPackage)) {
      for (Definition node : enabled) {
        if (node.packageName().equals(preferred)) {
          return Optional.of(node);
        }
      }
    }
    if (enabled.size() > 1) {
      throw Problem.of(
              ErrorCode.DUPLICATE_NAME,
              "%s could mean %s.",
              reference.call(),
              String.join(" or ", enabled.stream().map(Definition::id).toList()))
          .at(reference.location())
          .withHint("Name the package, as in ref('package', 'model'), or disable one of them.")
          .toException();
    }
    return enabled.stream().findFirst();
  }

  /** Whether any node answers to the reference, be it disabled. */
  public boolean isKnown(Reference reference) {
    return !candidates(reference).isEmpty();
  }

  /** Why {@link #find} found nothing. */
  public Problem missing(Reference reference) {
    if (isKnown(reference)) {
      Definition disabled = candidates(reference).get(0);
      return Problem.of(
              ErrorCode.NODE_NOT_FOUND,
              "%s names a node that is disabled at %s.",
              reference.call(),
              disabled.config().find("enabled").orElseThrow().location())
          .at(reference.location())
          .withHint("Enable it, or disable what reads it.");
    }
    if (reference.kind() == Reference.Kind.SOURCE) {
      return Problem.of(ErrorCode.NODE_NOT_FOUND, "%s names no source.", reference.call())
          .at(reference.location())
          .withHint("Declare it under 'sources' in a properties file, or add a load that fills it.")
          .suggesting(reference.qualifier() + "." + reference.name(), index(reference).keySet());
    }
    List<String> versions = anyVersion(reference).stream().map(Definition::versionedName).toList();
    String what = reference.kind() == Reference.Kind.METRIC ? "metric" : "model or seed";
    Problem problem =
        Problem.of(ErrorCode.NODE_NOT_FOUND, "%s names no %s.", reference.call(), what)
            .at(reference.location());
    if (!versions.isEmpty()) {
      return problem.withHint(
          "No such version exists. There are: " + String.join(", ", versions) + ".");
    }
    List<Definition> elsewhere = index(reference).get(reference.name());
    return elsewhere == null
        ? problem.suggesting(reference.name(), index(reference).keySet())
        : problem.withHint("The package '" + elsewhere.get(0).packageName() + "' has that name.");
  }

  private Map<String, List<Definition>> index(Reference reference) {
    return named.getOrDefault(reference.kind(), Map.of());
  }

  private List<Definition> candidates(Reference reference) {
    List<Definition> found = new ArrayList<>(anyVersion(reference));
    found.removeIf(node -> !hasVersion(node, reference.version()));
    return found;
  }

  private List<Definition> anyVersion(Reference reference) {
    String qualifier = reference.qualifier();
    if (reference.kind() == Reference.Kind.SOURCE) {
      return index(reference).getOrDefault(qualifier + "." + reference.name(), List.of());
    }
    List<Definition> all = index(reference).getOrDefault(reference.name(), List.of());
    return qualifier == null
        ? all
        : all.stream().filter(node -> node.packageName().equals(qualifier)).toList();
  }
}
