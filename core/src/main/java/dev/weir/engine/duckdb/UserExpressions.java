package dev.weir.engine.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.LoadDialect.Conjunct;
import dev.weir.engine.Session;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes apart the expressions in a load's settings, with DuckDB's own parser. */
record UserExpressions(Session session) {
  /** Conditions, partitions and sort keys can all stand here. */
  private static final String LEAD = "select 1 order by ";

  private static final Pattern NAME = Pattern.compile("\"(\"\"|[^\"])*\"|[\\w$\\P{ASCII}]+");

  List<Conjunct> conjuncts(String condition) {
    String whole = Sql.enclosed(condition);
    JsonNode parsed = parse("select " + whole);
    JsonNode selected = parsed.at("/statements/0/node/select_list");
    if (parsed.path("statements").size() != 1 || selected.size() != 1) {
      String cause = parsed.path("error_message").asText("it is not one condition");
      throw Problem.of(ErrorCode.SQL_ERROR, "%s", cause).toException();
    }
    JsonNode root = selected.get(0);
    if (!root.path("type").asText().equals("CONJUNCTION_AND")) {
      return List.of(conjunct(whole, root));
    }
    List<Conjunct> parts = new ArrayList<>();
    for (JsonNode part : root.path("children")) {
      ((ObjectNode) parsed.at("/statements/0/node")).putArray("select_list").add(part);
      String select = text("json_deserialize_sql(" + Sql.literal(parsed.toString()) + ")");
      parts.add(conjunct(Sql.enclosed(select.substring("SELECT ".length())), part));
    }
    return parts;
  }

  private static Conjunct conjunct(String sql, JsonNode tree) {
    List<String> names =
        tree.findValues("column_names").stream().map(parts -> parts.path(0).asText()).toList();
    String text = tree.toString();
    return new Conjunct(sql, names, text.contains("THAN") || text.contains("BETWEEN"));
  }

  String renamed(String expression, Function<String, Optional<String>> newName) {
    String sql = LEAD + expression;
    SortedMap<Integer, String> renamed = new TreeMap<>(Comparator.reverseOrder());
    collect(parse(sql), newName, renamed);
    byte[] bytes = sql.getBytes(StandardCharsets.UTF_8);
    StringBuilder text = new StringBuilder(sql);
    renamed.forEach(
        (offset, name) -> {
          int start = new String(bytes, 0, offset, StandardCharsets.UTF_8).length();
          Matcher old = NAME.matcher(sql).region(start, sql.length());
          if (old.lookingAt()) {
            text.replace(start, old.end(), Sql.identifier(name));
          }
        });
    return text.substring(LEAD.length());
  }

  /** Within a subquery, a name may be another table's. */
  private static void collect(
      JsonNode node,
      Function<String, Optional<String>> newName,
      SortedMap<Integer, String> renamed) {
    if (node.path("class").asText().equals("COLUMN_REF")) {
      newName
          .apply(node.path("column_names").path(0).asText())
          .ifPresent(name -> renamed.put(node.path("query_location").asInt(), name));
    }
    for (JsonNode child : node) {
      if (!child.equals(node.path("subquery"))) {
        collect(child, newName, renamed);
      }
    }
  }

  private JsonNode parse(String statement) {
    return Json.tree(text("json_serialize_sql(" + Sql.literal(statement) + ")"));
  }

  private String text(String expression) {
    return session.list("select " + expression + "::varchar", row -> row.text(0)).get(0);
  }
}
