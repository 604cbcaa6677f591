package dev.weir.engine.duckdb;

import static dev.weir.engine.duckdb.References.folded;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.engine.Totals.Role;
import dev.weir.engine.sql.Rewrite;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A query that takes rows one by one, and then only groups, sums and counts them. Its result for
 * two sets of rows together follows from its result for each. Any other form has no grouping.
 *
 * @param select the one that groups
 */
record Grouping(QueryTree tree, JsonNode select) {
  /** With one of these, the same rows may give another result, or one row several groups. */
  private static final Set<String> UNSTEADY =
      Set.of(
          "collate",
          "asof",
          "positional",
          "limit",
          "offset",
          "fetch",
          "unnest",
          "unlist",
          "pivot",
          "unpivot");

  /** Equal values of these are the same value, which is not so of floats or intervals. */
  private static final Pattern KEY_TYPE =
      Pattern.compile(
          "VARCHAR|BOOLEAN|U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL\\([\\d,]+\\)|UUID|DATE|TIME"
              + "|TIMESTAMP( WITH TIME ZONE)?");

  /** A sum of floats depends on the order of adding. */
  private static final Pattern SUM_TYPE = Pattern.compile("HUGEINT|DECIMAL\\([\\d,]+\\)");

  /** The grouping that the rows of a table end in, if nothing but {@code select *} follows it. */
  static Optional<Grouping> of(References.Table table, QueryTree tree) {
    List<RowPath.Stage> stages = RowPath.to(table, tree).map(RowPath::stages).orElse(List.of());
    int last = stages.size() - 1;
    while (last >= 0 && passesOn(stages.get(last).select())) {
      last--;
    }
    if (last < 0) {
      return Optional.empty();
    }
    JsonNode select = stages.get(last).select();
    return select.has("having") || select.has("modifiers") || !isSteady(tree, select)
        ? Optional.empty()
        : Optional.of(new Grouping(tree, select));
  }

  /** Whether a view's query gives the same rows each time, because it takes them one by one. */
  static boolean isSteady(QueryTree tree) {
    return isSteady(tree, MissingNode.getInstance());
  }

  private static boolean isSteady(QueryTree tree, JsonNode except) {
    return Tokens.of(tree.sql()).stream()
            .noneMatch(
                token -> token.kind() == Token.Kind.WORD && UNSTEADY.contains(token.folded()))
        && selects(tree.root())
            .allMatch(node -> node.equals(except) || RowPath.takesRowByRow(node));
  }

  private static Stream<JsonNode> selects(JsonNode node) {
    return Stream.concat(
        Stream.of(node).filter(own -> own.has("select_list")),
        node.valueStream().flatMap(Grouping::selects));
  }

  private static boolean passesOn(JsonNode select) {
    JsonNode items = select.path("select_list");
    return hasOnly(
            select, Set.of("type", "cte_map", "select_list", "from_table", "aggregate_handling"))
        && RowPath.takesRowByRow(select)
        && !select.at("/from_table/type").asText().equals("JOIN")
        && items.size() == 1
        && items.get(0).path("class").asText().equals("STAR")
        && hasOnly(withoutPlaces(items.get(0)), Set.of("class", "type", "columns"));
  }

  private static boolean hasOnly(JsonNode node, Set<String> parts) {
    return node.properties().stream().allMatch(part -> parts.contains(part.getKey()));
  }

  /** The role of each column. Empty if any has none, or if the columns do not show every group. */
  Optional<List<Role>> roles(Session session) {
    List<JsonNode> items = select.path("select_list").valueStream().toList();
    List<Role> roles = items.stream().map(Grouping::role).toList();
    List<Integer> keys =
        IntStream.range(0, items.size())
            .filter(index -> roles.get(index) == Role.KEY)
            .boxed()
            .toList();
    if (keys.size() == items.size()
        || select.path("select_list").findValuesAsText("class").contains("STAR")) {
      return Optional.empty();
    }
    // The engine refuses to group by an item that holds an aggregate of any kind.
    String positions =
        keys.stream().map(index -> "" + (index + 1)).collect(Collectors.joining(", "));
    Optional<String> regrouped = keys.isEmpty() ? Optional.of(tree.sql()) : groupedBy(positions);
    List<Column> columns = regrouped.flatMap(sql -> bind(sql, session)).orElse(List.of());
    boolean fits =
        columns.size() == items.size()
            && IntStream.range(0, items.size())
                .allMatch(index -> fits(roles.get(index), columns.get(index)))
            && select
                .path("group_expressions")
                .valueStream()
                .allMatch(group -> isShown(group, keys, positions, session));
    return fits ? Optional.of(roles) : Optional.empty();
  }

  private static Role role(JsonNode item) {
    if (item.at("/qualified_name/path").size() != 1
        || item.path("distinct").asBoolean()
        || item.path("export_state").asBoolean()) {
      return Role.KEY;
    }
    return switch (folded(item.path("function_name"))) {
      case "count_star" -> item.has("filter") ? Role.COUNT : Role.SIZE;
      case "count" -> Role.COUNT;
      case "sum" -> Role.SUM;
      default -> Role.KEY;
    };
  }

  private static boolean fits(Role role, Column column) {
    return (role == Role.SUM ? SUM_TYPE : KEY_TYPE).matcher(column.type()).matches();
  }

  private boolean isShown(JsonNode group, List<Integer> keys, String positions, Session session) {
    if (group.at("/literal/kind").asText().equals("INTEGER")) {
      return keys.contains(group.at("/literal/text").asInt() - 1);
    }
    List<JsonNode> items = keys.stream().map(select.path("select_list")::get).toList();
    if (items.stream().map(Grouping::withoutPlaces).anyMatch(withoutPlaces(group)::equals)) {
      return true;
    }
    JsonNode name = group.path("column_names");
    // A name means an item only if no column of the source has it, and an aggregate sees only
    // those.
    return name.size() == 1
        && items.stream().anyMatch(item -> folded(item.path("alias")).equals(folded(name.get(0))))
        && groupedBy(positions + " having count(" + Sql.identifier(name.get(0).asText()) + ") > 0")
            .flatMap(sql -> bind(sql, session))
            .isEmpty();
  }

  private static JsonNode withoutPlaces(JsonNode expression) {
    JsonNode copy = expression.deepCopy();
    if (copy instanceof ObjectNode object) {
      object.remove("alias");
    }
    forgetPlaces(copy);
    return copy;
  }

  private static void forgetPlaces(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.remove(List.of("query_location", "query_location_length"));
    }
    node.forEach(Grouping::forgetPlaces);
  }

  /**
   * The query with another GROUP BY. It has one at most, which is the last clause of its select.
   */
  private Optional<String> groupedBy(String clause) {
    List<Token> tokens = Tokens.of(tree.sql());
    for (int index = 0; index < tokens.size(); index++) {
      if (tokens.get(index).is("group") && Tokens.is(tokens, index + 1, "by")) {
        int end = index;
        while (end < tokens.size() && !tokens.get(end).is(")")) {
          end = Tokens.closing(tokens, end) + 1;
        }
        Rewrite rewrite = new Rewrite(tree.sql(), 0, tree.sql().length());
        return Optional.of(
            rewrite.replace(tokens.get(index), tokens.get(end - 1), "group by " + clause).text());
      }
    }
    return Optional.empty();
  }

  private static Optional<List<Column>> bind(String sql, Session session) {
    try {
      return Optional.of(session.describe(sql));
    } catch (SqlException refused) {
      return Optional.empty();
    }
  }
}
