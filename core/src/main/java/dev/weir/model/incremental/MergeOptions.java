package dev.weir.model.incremental;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.SqlDialect;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Incremental;
import dev.weir.project.yaml.Yaml;
import dev.weir.write.ColumnNames;
import dev.weir.write.Match;
import dev.weir.write.Revision;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The settings of the merge strategy, dbt-duckdb's own among them. */
record MergeOptions(Config config, Incremental settings) {
  private static final String SET_EXPRESSIONS = "merge_update_set_expressions";

  private static final List<String> SAID_BY_CLAUSES =
      List.of(
          "merge_update_columns",
          "merge_exclude_columns",
          SET_EXPRESSIONS,
          "merge_update_condition",
          "merge_insert_condition");

  MergeOptions {
    if (config.find("merge_clauses").isPresent()) {
      for (String key : SAID_BY_CLAUSES) {
        if (config.find(key).isPresent()) {
          throw Problem.of(ErrorCode.INVALID_CONFIG, "Both merge_clauses and %s are set.", key)
              .at(config.find(key).orElseThrow().location())
              .withHint("Say it in the clauses.")
              .toException();
        }
      }
    }
  }

  /** The model's own clauses, which take the place of Weir's upsert. */
  Optional<MergeClauses> clauses() {
    return config.find("merge_clauses").map(MergeClauses::new);
  }

  List<String> key() {
    List<String> using = config.find("merge_on_using_columns").map(Yaml::texts).orElse(List.of());
    return using.isEmpty() ? settings.uniqueKey() : using;
  }

  Optional<String> insertCondition() {
    return condition("merge_insert_condition");
  }

  /**
   * A column that the query lacks keeps its stored value, as does one that is not to be updated.
   */
  Revision revision(List<Column> stored, List<Column> incoming, SqlDialect dialect) {
    List<Column> only = named(settings.updateColumns(), stored, "merge_update_columns");
    List<Column> never = named(settings.excludeColumns(), stored, "merge_exclude_columns");
    Map<String, String> assignments = new LinkedHashMap<>();
    for (Column column : stored) {
      if (never.contains(column)
          || !(only.isEmpty() || only.contains(column))
          || ColumnNames.findColumn(column.name(), incoming).isEmpty()) {
        assignments.put(column.name(), Match.STORED + "." + dialect.identifier(column.name()));
      }
    }
    setExpressions()
        .forEach(
            (name, value) ->
                assignments.put(column(name, stored, SET_EXPRESSIONS).name(), value.text()));
    return new Revision(
        updateCondition().orElse(null), insertCondition().orElse(null), assignments);
  }

  List<String> expressions() {
    return Stream.of(
            updateCondition().stream(),
            insertCondition().stream(),
            clauses().stream().flatMap(clauses -> clauses.expressions().stream()),
            setExpressions().values().stream().map(Yaml::text))
        .flatMap(each -> each)
        .toList();
  }

  private Optional<String> updateCondition() {
    return condition("merge_update_condition");
  }

  private Map<String, Yaml> setExpressions() {
    return config.find(SET_EXPRESSIONS).map(Yaml::entries).orElse(Map.of());
  }

  private Optional<String> condition(String key) {
    return condition(config.find(key));
  }

  /** One condition, or a list of them that must all hold. */
  static Optional<String> condition(Optional<Yaml> written) {
    return written
        .map(
            value -> value.texts().stream().map(Sql::enclosed).collect(Collectors.joining(" and ")))
        .filter(sql -> !sql.isEmpty());
  }

  static List<Column> named(List<String> names, List<Column> stored, String key) {
    return names.stream().map(name -> column(name, stored, key)).toList();
  }

  static Column column(String name, List<Column> stored, String key) {
    return ColumnNames.require(Sql.unquoted(name), stored, "The table, for its " + key + ",");
  }
}
