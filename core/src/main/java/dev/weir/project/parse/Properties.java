package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.manifest.Column;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Version;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a properties file says of one node, one source, one version of a model or one macro. */
record Properties(ProjectFile file, Yaml entry, Optional<Version> version) {
  /** Configs that older projects write beside {@code config}, not in it. */
  private static final List<String> LOOSE_CONFIGS =
      List.of("meta", "tags", "docs", "group", "access");

  Properties(ProjectFile file, Yaml entry) {
    this(file, entry, Optional.empty());
  }

  /** What stands under {@code data_tests}, or under its older name. */
  static Yaml testsOf(Yaml mapping) {
    if (mapping.find("tests").isEmpty()) {
      return mapping.get("data_tests");
    }
    if (mapping.find("data_tests").isPresent()) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "Both 'tests' and 'data_tests' are here.")
          .at(mapping.get("tests").location())
          .withHint("Move everything to 'data_tests'.")
          .toException();
    }
    return mapping.get("tests");
  }

  /** The levels of config that an entry or one of its columns sets, the most specific last. */
  static List<Map<String, Yaml>> levelsOf(Yaml mapping) {
    Map<String, Yaml> loose = new LinkedHashMap<>();
    for (String key : LOOSE_CONFIGS) {
      mapping.find(key).ifPresent(value -> loose.put(key, value));
    }
    return List.of(loose, mapping.get("config").entries());
  }

  static Config configOf(Yaml column) {
    Config config = Config.EMPTY;
    for (Map<String, Yaml> level : levelsOf(column)) {
      config = config.with(level);
    }
    return config;
  }

  String name() {
    return entry.require("name").text();
  }

  String packageName() {
    return file.owner().name();
  }

  /** The node with this entry, its description and its columns. */
  Definition describe(Definition node, Docs docs) {
    return node.describedBy(entry, docs.description(entry, packageName()), columns(docs));
  }

  private List<Column> columns(Docs docs) {
    List<Column> columns = new ArrayList<>();
    for (Yaml column : entry.get("columns").items()) {
      columns.add(
          new Column(
              column.require("name").text(),
              docs.description(column, packageName()),
              column.find("data_type").map(Yaml::text).orElse(null),
              configOf(column),
              column));
    }
    return columns;
  }
}
