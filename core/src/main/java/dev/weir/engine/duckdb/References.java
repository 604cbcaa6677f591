package dev.weir.engine.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What one query names, by the syntax tree that {@code json_serialize_sql} gives. */
final class References {
  /** DuckDB parses these as columns, and turns them into calls when no column has the name. */
  private static final Set<String> BARE_CALLS =
      Set.of(
          "current_date",
          "current_time",
          "current_timestamp",
          "localtime",
          "localtimestamp",
          "current_catalog",
          "current_schema");

  /** One mention of a table, by the parts of its name. */
  record Table(List<String> parts, JsonNode node) {}

  private final List<Table> tables = new ArrayList<>();
  private final Set<String> functions = new HashSet<>();
  private boolean repeatable = true;
  private boolean complete = true;

  private References() {}

  static References in(JsonNode serialized) {
    References references = new References();
    JsonNode statements = serialized.path("statements");
    if (statements.size() == 1) {
      references.visit(statements, Set.of());
    } else {
      references.giveUp();
    }
    return references;
  }

  /** Common table expressions are left out. */
  List<Table> tables() {
    return tables;
  }

  Set<String> functions() {
    return functions;
  }

  /** Whether the query's own text has nothing that varies, whatever its tables may have. */
  boolean repeatable() {
    return repeatable;
  }

  /** Whether {@link #tables} has every table that the query reads. */
  boolean complete() {
    return complete;
  }

  /**
   * @param outerScope the common table expressions that the node can see
   */
  private void visit(JsonNode node, Set<String> outerScope) {
    if (!node.isObject()) {
      node.forEach(element -> visit(element, outerScope));
      return;
    }
    Set<String> scope = outerScope;
    for (JsonNode definition : node.path("cte_map").path("map")) {
      visit(definition.path("value"), scope);
      scope = with(scope, definition.path("key"));
    }
    note(node, scope);
    for (Map.Entry<String, JsonNode> child : node.properties()) {
      // Only the second half of a recursive union can see the name that it defines.
      if (child.getKey().equals("right") && node.has("cte_name")) {
        visit(child.getValue(), with(scope, node.path("cte_name")));
      } else if (!child.getKey().equals("cte_map")) {
        visit(child.getValue(), scope);
      }
    }
  }

  private void note(JsonNode node, Set<String> scope) {
    String type = node.path("type").asText();
    switch (type) {
      case "BASE_TABLE" -> noteTable(node, scope);
      case "TABLE_FUNCTION" -> {
        if (!RepeatableFunctions.hasTableFunction(folded(node.at("/function/function_name")))) {
          giveUp();
        }
      }
      case "COLUMN_REF" -> {
        JsonNode parts = node.path("column_names");
        repeatable &= parts.size() > 1 || !BARE_CALLS.contains(folded(parts.path(0)));
      }
      default -> {
        if (type.equals("SHOW_REF") || type.endsWith("_QUERY_NODE")) {
          giveUp();
        }
      }
    }
    if (node.has("function_name")) {
      String name = folded(node.path("function_name"));
      functions.add(name);
      // With one argument, age counts from today.
      repeatable &=
          RepeatableFunctions.has(name)
              && (!name.equals("age") || node.path("arguments").size() > 1);
    }
    repeatable &= !node.has("sample");
  }

  private void noteTable(JsonNode node, Set<String> scope) {
    JsonNode path = node.at("/qualified_name/path");
    boolean recurring = path.size() == 2 && folded(path.get(0)).equals("recurring");
    if ((path.size() > 1 && !recurring) || !scope.contains(folded(node.path("table_name")))) {
      List<String> parts = new ArrayList<>();
      path.forEach(part -> parts.add(part.asText()));
      tables.add(new Table(parts, node));
    }
  }

  private void giveUp() {
    repeatable = false;
    complete = false;
  }

  private static Set<String> with(Set<String> scope, JsonNode name) {
    Set<String> wider = new HashSet<>(scope);
    wider.add(folded(name));
    return wider;
  }

  static String folded(JsonNode text) {
    return text.asText().toLowerCase(Locale.ROOT);
  }
}
