package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.jinja.Template;
import dev.weir.project.context.ProjectContext;
import dev.weir.project.files.PackageFiles;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.refusal.Duplicates;
import dev.weir.project.refusal.NotSupported;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The entries of every properties file, rendered but for what needs a later context. */
final class PropertiesFiles {
  private static final Set<String> RENDERED_LATER =
      Set.of("description", "tests", "data_tests", "loaded_at_query");

  /** Within a config, a key such as {@code description} is a column's name and no property. */
  private static final Set<String> CONFIGS_RENDERED_LATER =
      Set.of("loaded_at_query", "pre-hook", "post-hook", "pre_hook", "post_hook");

  private static final Set<String> NOT_ENTRIES = Set.of("version", "anchors");
  private static final Set<String> SEMANTIC = Set.of("metrics", "semantic_models", "saved_queries");
  private static final Set<String> WITH_COLUMNS =
      Set.of("models", "seeds", "snapshots", "sources", "analyses");

  private final ProjectContext project;
  private final Warnings warnings;
  private final List<Properties> entries;

  PropertiesFiles(ProjectContext project, List<PackageFiles> packages, Warnings warnings) {
    this.project = project;
    this.warnings = warnings;
    List<ProjectFile> files = new ArrayList<>();
    packages.forEach(
        each -> files.addAll(each.find(each.owner().resourcePaths(), ".yml", ".yaml")));
    entries = Parallel.flatMap(files, this::read);
  }

  private List<Properties> read(ProjectFile file) {
    String text = file.read();
    Yaml document = Yaml.parse(text, file.location().file());
    NotSupported.checkKeys(document, NotSupported.SECTIONS);
    warnings.checkKeys(document.entries().values(), Keys.SECTIONS);
    boolean templated = Template.hasMarkup(text);
    ValueRenderer renderer = new ValueRenderer(project.base(file.owner().name()));
    List<Properties> found = new ArrayList<>();
    for (Yaml section : document.entries().values()) {
      if (!Keys.SECTIONS.contains(section.key()) || NOT_ENTRIES.contains(section.key())) {
        continue;
      }
      Set<String> later = new HashSet<>(RENDERED_LATER);
      if (SEMANTIC.contains(section.key())) {
        later.addAll(List.of("filter", "where", "group_by", "order_by"));
      }
      for (Yaml entry : section.items()) {
        if (WITH_COLUMNS.contains(section.key())) {
          check(entry);
        }
        Yaml rendered =
            templated
                ? entry.mapChildren(
                    value ->
                        renderer.renderExcept(
                            value.key().equals("config") ? CONFIGS_RENDERED_LATER : later, value))
                : entry;
        Properties properties = new Properties(file, rendered);
        found.addAll(
            section.key().equals("models") ? Versions.expand(properties) : List.of(properties));
      }
    }
    return found;
  }

  private void check(Yaml entry) {
    warnings.checkKeys(entry.entries().values(), Keys.PROPERTIES);
    entry.get("tables").items().forEach(this::check);
    entry.get("columns").items().forEach(this::check);
  }

  List<Properties> of(ResourceType type) {
    return under(type.section());
  }

  List<Properties> macros() {
    return under("macros");
  }

  private List<Properties> under(String section) {
    return entries.stream().filter(each -> each.entry().key().equals(section)).toList();
  }

  /**
   * Matches the entries of some sections to the nodes that they name: those of their own package,
   * or else of any. A node that stands in for a disabled one of a package takes its entry, unless
   * it has its own. As in dbt, an entry that names none is only a warning.
   */
  Map<Blueprint, Properties> match(
      List<ResourceType> sections, List<Blueprint> plans, Configs configs) {
    Map<String, List<Blueprint>> byName = new HashMap<>();
    plans.forEach(plan -> byName.computeIfAbsent(plan.name(), key -> new ArrayList<>()).add(plan));
    IdentityHashMap<Blueprint, Properties> matched = new IdentityHashMap<>();
    IdentityHashMap<Blueprint, Properties> inherited = new IdentityHashMap<>();
    for (Properties properties : sections.stream().flatMap(type -> of(type).stream()).toList()) {
      List<String> names = Versions.fileNames(properties);
      String name = names.stream().filter(byName::containsKey).findFirst().orElse(names.get(0));
      List<Blueprint> named = byName.getOrDefault(name, List.of());
      if (named.isEmpty()) {
        warnings.add(
            Problem.of(
                    ErrorCode.NODE_NOT_FOUND,
                    "No file is named '%s', so its properties and tests have no effect.",
                    name)
                .at(properties.entry().location())
                .suggesting(name, byName.keySet()));
      }
      List<Blueprint> own =
          preferring(named, plan -> plan.packageName().equals(properties.packageName()));
      if (own.size() < named.size()
          && own.stream()
              .noneMatch(plan -> configs.merge(plan.type(), plan.fqn(), List.of()).isEnabled())) {
        named.forEach(plan -> inherited.put(plan, properties));
      }
      for (Blueprint plan :
          preferring(own, each -> each.type().section().equals(properties.entry().key()))) {
        Properties earlier = matched.put(plan, properties);
        if (earlier != null) {
          throw Duplicates.of(
              "The entry for '" + name + "'",
              properties.entry().location(),
              earlier.entry().location());
        }
      }
    }
    inherited.forEach(matched::putIfAbsent);
    return matched;
  }

  private static List<Blueprint> preferring(List<Blueprint> plans, Predicate<Blueprint> better) {
    List<Blueprint> preferred = plans.stream().filter(better).toList();
    return preferred.isEmpty() ? plans : preferred;
  }
}
