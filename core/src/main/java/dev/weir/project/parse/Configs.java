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
      if (type == ResourceType.ANALYSIS) {
        // dbt configures analyses under 'models'.
        sections.put(type, Objects.requireNonNull(sections.get(ResourceType.MODEL)));
        continue;
      }
      Map<String, ConfigTree> trees = new HashMap<>();
      for (PackageSettings owner : packages) {
        Yaml content = owner.content();
        Yaml section =
            type == ResourceType.TEST ? Properties.testsOf(content) : content.get(type.section());
        trees.put(owner.name(), new ConfigTree(section, Keys.config(type)));
      }
      sections.put(type, new Section(defaults(type), trees));
    }
  }

  private static Config defaults(ResourceType type) {
    Map<String, Object> values =
        new HashMap<>(Map.of("enabled", true, "tags", List.of(), "meta", Map.of()));
    values.putAll(
        switch (type) {
          case MODEL, ANALYSIS -> Map.of("materialized", "view");
          case SEED -> Map.of("materialized", "seed", "delimiter", ",", "column_types", Map.of());
          default -> Map.of();
          case TEST ->
              Map.of(
                  "materialized", "test",
                  "schema", "dbt_test__audit",
                  "severity", "ERROR",
                  "fail_calc", "count(*)",
                  "error_if", "!= 0",
                  "warn_if", "!= 0");
        });
    return Config.EMPTY.with(Yaml.of("", values, Location.of(PackageSettings.FILE)).entries());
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
