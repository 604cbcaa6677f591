package dev.weir.model.incremental;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.project.yaml.Yaml;
import dev.weir.write.Match;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** dbt-duckdb's {@code merge_clauses}, as the MERGE statement that they stand for. */
record MergeClauses(Yaml written) {
  private static final String MATCHED = "when_matched";
  private static final String NOT_MATCHED = "when_not_matched";
  private static final List<String> KEYS =
      List.of(
          "action",
          "mode",
          "condition",
          "by",
          "update",
          "insert",
          "set_expressions",
          "error_message");

  private enum Action {
    UPDATE,
    INSERT,
    DELETE,
    DO_NOTHING,
    ERROR
  }

  private enum Mode {
    BY_NAME,
    BY_POSITION,
    STAR,
    EXPLICIT
  }

  private enum Side {
    SOURCE,
    TARGET
  }

  MergeClauses {
    written.allowOnly(List.of(MATCHED, NOT_MATCHED));
  }

  String statement(RelationName table, String query, Match match, List<Column> stored) {
    List<String> equal = new ArrayList<>();
    for (Match.Part part : match.key()) {
      if (part instanceof Match.Computed) {
        throw written.invalid("used with a unique_key of plain columns").toException();
      }
      equal.add(
          "%1$s.%3$s is not distinct from %2$s.%3$s"
              .formatted(
                  Match.STORED, Match.INCOMING, Sql.identifier(((Match.Named) part).column())));
    }
    if (equal.isEmpty()) {
      equal.add("false");
    }
    match.conditions().forEach(condition -> equal.add(Sql.enclosed(condition)));
    return "merge into %s as %s using %s as %s on %s %s"
        .formatted(
            table.sql(),
            Match.STORED,
            Sql.enclosed(query),
            Match.INCOMING,
            String.join(" and ", equal),
            clauses(stored));
  }

  /** The WHEN clauses. A kind that is not given updates, or inserts, by name. */
  String clauses(List<Column> stored) {
    List<String> clauses = new ArrayList<>();
    for (Yaml clause : written.get(MATCHED).items()) {
      clauses.add(clause("matched", clause, stored));
    }
    if (clauses.isEmpty()) {
      clauses.add("when matched then update by name");
    }
    for (Yaml clause : written.get(NOT_MATCHED).items()) {
      Side side = clause.find("by").map(by -> by.choice(Side.class)).orElse(Side.TARGET);
      clauses.add(clause("not matched by " + side.name().toLowerCase(Locale.ROOT), clause, stored));
    }
    if (written.get(NOT_MATCHED).items().isEmpty()) {
      clauses.add("when not matched then insert by name");
    }
    return String.join("\n", clauses);
  }

  /** The SQL that the clauses evaluate. */
  List<String> expressions() {
    List<String> all = new ArrayList<>();
    for (Yaml clause :
        written.entries().values().stream().flatMap(kind -> kind.items().stream()).toList()) {
      all.addAll(clause.get("condition").texts());
      all.addAll(clause.get("insert").get("values").texts());
      setExpressions(clause).forEach(value -> all.add(value.text()));
    }
    return all;
  }

  private static String clause(String when, Yaml clause, List<Column> stored) {
    clause.allowOnly(KEYS);
    String action =
        switch (clause.require("action").choice(Action.class)) {
          case UPDATE -> "update " + update(clause, stored);
          case INSERT -> "insert " + insert(clause, stored);
          case DELETE -> "delete";
          case DO_NOTHING -> "do nothing";
          case ERROR ->
              "error " + clause.find("error_message").map(Yaml::text).map(Sql::literal).orElse("");
        };
    String condition =
        MergeOptions.condition(clause.find("condition")).map(sql -> " and " + sql).orElse("");
    return "when " + when + condition + " then " + action;
  }

  private static String update(Yaml clause, List<Column> stored) {
    // A row that the query lacks has no incoming values, so only what is spelt out is set.
    if (clause.find("set_expressions").isPresent()) {
      return assignments(clause, List.of(), stored);
    }
    return switch (mode(clause, "update")) {
      case BY_NAME -> "by name";
      case BY_POSITION -> "by position";
      case STAR -> "set *";
      case EXPLICIT -> {
        Yaml update =
            clause.get("update").allowOnly(List.of("include", "exclude", "set_expressions"));
        List<Column> only = MergeOptions.named(update.get("include").texts(), stored, "include");
        List<Column> copied = new ArrayList<>(only.isEmpty() ? stored : only);
        copied.removeAll(MergeOptions.named(update.get("exclude").texts(), stored, "exclude"));
        yield assignments(clause, copied, stored);
      }
    };
  }

  private static String assignments(Yaml clause, List<Column> copied, List<Column> stored) {
    Map<String, String> values = new LinkedHashMap<>();
    copied.forEach(
        column -> values.put(column.name(), Match.INCOMING + "." + Sql.identifier(column.name())));
    setExpressions(clause)
        .forEach(
            value ->
                values.put(
                    MergeOptions.column(value.key(), stored, "set_expressions").name(),
                    Sql.enclosed(value.text())));
    return values.entrySet().stream()
        .map(entry -> Sql.identifier(entry.getKey()) + " = " + entry.getValue())
        .collect(Collectors.joining(", ", "set ", ""));
  }

  private static Stream<Yaml> setExpressions(Yaml clause) {
    return Stream.of(clause, clause.get("update"))
        .flatMap(owner -> owner.get("set_expressions").entries().values().stream());
  }

  private static String insert(Yaml clause, List<Column> stored) {
    return switch (mode(clause, "insert")) {
      case BY_NAME -> "by name";
      case BY_POSITION -> "by position";
      case STAR -> "*";
      case EXPLICIT -> {
        Yaml insert = clause.require("insert").allowOnly(List.of("columns", "values"));
        List<Column> columns =
            MergeOptions.named(insert.require("columns").texts(), stored, "insert");
        yield "(%s) values (%s)"
            .formatted(
                Sql.identifiers(columns.stream().map(Column::name).toList()),
                String.join(", ", insert.require("values").texts()));
      }
    };
  }

  private static Mode mode(Yaml clause, String details) {
    return clause
        .find("mode")
        .map(mode -> mode.choice(Mode.class))
        .orElse(clause.find(details).isPresent() ? Mode.EXPLICIT : Mode.BY_NAME);
  }
}
