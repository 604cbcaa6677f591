package dev.weir.engine.duckdb.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.engine.duckdb.tree.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The pieces of syntax tree that tracing puts into the user's query. */
final class Nodes {
  /** What a user's column named rowid is called meanwhile, so that it hides no table's own. */
  static final String USERS_ROWID = "weir_users_rowid";

  private Nodes() {}

  static ObjectNode call(String function, List<JsonNode> arguments) {
    ObjectNode call =
        Trees.node("FUNCTION").put("class", "FUNCTION").put("function_name", function);
    call.putObject("qualified_name").putArray("path").add(function);
    call.set("order_bys", Trees.node("ORDER_MODIFIER"));
    ArrayNode list = call.putArray("arguments");
    arguments.forEach(
        argument -> list.addObject().set("expression", Trees.without(argument, "alias")));
    return call;
  }

  /** Makes a window call another function. */
  static ObjectNode rename(ObjectNode window, String type, String function) {
    window.putObject("qualified_name").putArray("path").add(function);
    return window.put("type", type).put("function_name", function);
  }

  static ObjectNode scalar(JsonNode query) {
    ObjectNode subquery =
        Trees.node("SUBQUERY")
            .put("class", "SUBQUERY")
            .put("subquery_type", "SCALAR")
            .put("comparison_type", "INVALID");
    subquery.putObject("subquery").set("node", query);
    return subquery;
  }

  static ObjectNode selectAll(JsonNode from) {
    return Trees.select(
        List.of(Trees.node("STAR").put("class", "STAR").put("columns", false)), from);
  }

  static ObjectNode table(Held held) {
    return point(Trees.node("BASE_TABLE"), held);
  }

  /** Makes a part of a FROM clause read held rows, under the names that it had. */
  static ObjectNode point(JsonNode part, Held held) {
    String alias = Trees.alias(part);
    ObjectNode table = ((ObjectNode) part).retain("column_name_alias", "sample");
    table
        .put("type", "BASE_TABLE")
        .put("table_name", held.table())
        .put("alias", alias.isEmpty() ? held.table() : alias);
    table.putObject("qualified_name").putArray("path").add(held.table());
    return table;
  }

  /** Changes a query so that it means the same once its tables are held. */
  static void detach(JsonNode query) {
    Set<List<String>> qualifiers = new HashSet<>();
    for (JsonNode table : query.findParents("table_name")) {
      List<String> path = Trees.path(table).stream().map(Trees::folded).toList();
      for (int first = 0; first < path.size() - 1; first++) {
        qualifiers.add(path.subList(first, path.size()));
      }
    }
    for (JsonNode name : query.findValues("column_names")) {
      List<String> parts = name.valueStream().map(Trees::folded).toList();
      for (int length = Math.min(3, parts.size() - 1); length > 1; length--) {
        if (qualifiers.contains(parts.subList(0, length))) {
          IntStream.range(1, length).forEach(unused -> ((ArrayNode) name).remove(0));
          break;
        }
      }
    }
    renameRowid(query);
    Pivot.nameValueLists(query);
  }

  private static void renameRowid(JsonNode node) {
    if (node instanceof ArrayNode array) {
      for (int index = 0; index < array.size(); index++) {
        if (isRowid(array.get(index))) {
          array.set(index, USERS_ROWID);
        }
      }
    } else if (node instanceof ObjectNode object) {
      for (String part : List.of("alias", "key", "column", "value")) {
        if (isRowid(object.path(part))) {
          object.put(part, USERS_ROWID);
        }
      }
    }
    node.forEach(Nodes::renameRowid);
  }

  private static boolean isRowid(JsonNode name) {
    return name.asText().equalsIgnoreCase("rowid");
  }
}
