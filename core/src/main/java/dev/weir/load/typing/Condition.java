package dev.weir.load.typing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.load.rows.ColumnNames;
import dev.weir.project.loads.Setting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One of the parts that {@code and} joins in a condition of the user's.
 *
 * @param names the names in it that may be columns
 * @param orders whether it asks which of two values is the greater
 */
public record Condition(Setting setting, String sql, List<String> names, boolean orders) {

  /** The parts of a condition, as the engine's own parser sees them. */
  public static List<Condition> split(Session session, Setting setting) {
    String whole = Sql.enclosed(setting.text());
    JsonNode parsed =
        Json.tree(text(session, "json_serialize_sql(" + Sql.literal("select " + whole) + ")"));
    JsonNode selected = parsed.at("/statements/0/node/select_list");
    if (parsed.path("statements").size() != 1 || selected.size() != 1) {
      throw invalid(setting, parsed.path("error_message").asText("it is not one condition"))
          .toException();
    }
    JsonNode root = selected.get(0);
    if (!root.path("type").asText().equals("CONJUNCTION_AND")) {
      return List.of(of(setting, whole, root));
    }
    List<Condition> parts = new ArrayList<>();
    for (JsonNode part : root.path("children")) {
      ((ObjectNode) parsed.at("/statements/0/node")).putArray("select_list").add(part);
      String select = text(session, "json_deserialize_sql(" + Sql.literal(parsed.toString()) + ")");
      parts.add(of(setting, Sql.enclosed(select.substring("SELECT ".length())), part));
    }
    return parts;
  }

  private static Condition of(Setting setting, String sql, JsonNode tree) {
    List<String> names =
        tree.findValues("column_names").stream().map(parts -> parts.path(0).asText()).toList();
    String text = tree.toString();
    return new Condition(setting, sql, names, text.contains("THAN") || text.contains("BETWEEN"));
  }

  private static String text(Session session, String expression) {
    return session.list("select " + expression + "::varchar", row -> row.text(0)).get(0);
  }

  boolean mentions(String column) {
    return names.stream().anyMatch(name -> ColumnNames.fold(name).equals(ColumnNames.fold(column)));
  }

  /** Refuses a condition that cannot be asked of a query's rows, which have these columns. */
  public void requireValid(Session session, String rows, Collection<String> columns) {
    try {
      session.describe("select 1 from (" + rows + ") where " + sql);
    } catch (SqlException failure) {
      throw explain(failure, columns);
    }
  }

  WeirException explain(SqlException failure, Collection<String> columns) {
    Set<String> known = columns.stream().map(ColumnNames::fold).collect(Collectors.toSet());
    String cause = failure.problem().message();
    return names.stream()
        .filter(name -> !known.contains(ColumnNames.fold(name)) && cause.contains('"' + name + '"'))
        .findFirst()
        .map(name -> ColumnNames.unknown(name, setting, columns))
        .orElseGet(() -> invalid(setting, cause))
        .toException(failure);
  }

  private static Problem invalid(Setting setting, String cause) {
    return Problem.of(
            ErrorCode.SQL_ERROR, "'%s' is not a valid condition: %s", setting.key(), cause)
        .at(setting.location());
  }
}
