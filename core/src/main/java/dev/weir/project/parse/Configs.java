package dev.weir.project.parse;

import dev.weir.base.Location;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.settings.PackageSettings;
import dev.weir.project.yaml.Yaml;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** dbt's hierarchy of configs. Threads may share it. */
final class Configs {
  private final String root;
  private final Warnings warnings;
  private final Map<ResourceType, Section> sections = new EnumMap<>(ResourceType.class);

  private record Section(Config defaults, Map<String, ConfigTree> byPackage) {
    ConfigTree tree(String packageName) {
      return Objects.requireNonNull(byPackage.get(packageName));
    }
  }

  /** Reads the dbt_project.yml of each package, the project's first. */
  Configs(List<PackageSettings> packages, Warnings warnings) {
    this.root = packages.get(0).name();
    this.warnings = warnings;
    for (ResourceType type : ResourceType.values()) {
      Map<String, ConfigTree> trees = new HashMap<>();
      if (type == ResourceType.ANALYSIS || type == ResourceType.OPERATION) {
        // dbt configures these under 'models'.
        trees.putAll(Objects.requireNonNull(sections.get(ResourceType.MODEL)).byPackage());
      }
      for (PackageSettings owner : packages) {
        trees.computeIfAbsent(
            owner.name(),
            name ->
                new ConfigTree(
                    section(owner.content(), type),
                    section(owner.written(), type),
                    Keys.config(type)));
      }
      sections.put(type, new Section(defaults(type), trees));
    }
  }

  private static Yaml section(Yaml file, ResourceType type) {
    return switch (type) {
      case TEST -> Properties.testsOf(file);
      case SEMANTIC_MODEL, SAVED_QUERY -> file.get(type.section().replace('_', '-'));
      default -> file.get(type.section());
    };
  }

  private static Config defaults(ResourceType type) {
    Map<String, Object> values =
        new HashMap<>(Map.of("enabled", true, "tags", List.of(), "meta", Map.of()));
    values.putAll(
        switch (type) {
          case MODEL, ANALYSIS, OPERATION -> Map.of("materialized", "view");
          case SNAPSHOT -> Map.of("materialized", "snapshot");
          case SEED -> Map.of("materialized", "seed", "delimiter", ",", "column_types", Map.of());
          case TEST ->
              Map.of(
                  "materialized", "test",
                  "schema", "dbt_test__audit",
                  "severity", "ERROR",
                  "fail_calc", "count(*)",
                  "error_if", "!= 0",
                  "warn_if", "!= 0");
          default -> Map.of();
        });
    return Config.EMPTY.with(
        Yaml.of("", values, Location.of(PackageSettings.FILE)).entries(), Map.of());
  }

  /**
   * A node's config: the defaults, its package's dbt_project.yml, its own levels in their order,
   * and, for a node of a package, the project's dbt_project.yml last of all.
   */
  Config merge(ResourceType type, List<String> fqn, List<Map<String, Yaml>> ownLevels) {
    Section section = Objects.requireNonNull(sections.get(type));
    String owner = fqn.get(0);
    Config config = section.tree(owner).apply(section.defaults(), fqn);
    for (Map<String, Yaml> level : ownLevels) {
      config = config.with(level);
    }
    if (!owner.equals(root)) {
      return section.tree(root).apply(config, fqn);
    }
    warnings.checkKeys(config.values(), Keys.config(type));
    return config;
  }

  /** Call this once every node has been configured. */
  void reportUnused() {
    sections.values().forEach(section -> section.tree(root).reportUnused(warnings));
  }
}
