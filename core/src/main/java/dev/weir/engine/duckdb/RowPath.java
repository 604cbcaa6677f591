package dev.weir.engine.duckdb;

import static dev.weir.engine.duckdb.References.folded;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The way by which the rows of one table reach a query's result, where there is just one, and
 * nothing along it but grouping lets one of them bear on another. Any form that is not known to be
 * harmless means that there is no path.
 *
 * @param stages the selects along the way, from the one that reads the table to the outermost
 */
record RowPath(List<Stage> stages) {
  private static final Set<String> SELECT_PARTS =
      Set.of(
          "type",
          "cte_map",
          "modifiers",
          "select_list",
          "from_table",
          "where_clause",
          "group_expressions",
          "group_sets",
          "having",
          "aggregate_handling");

  /** The joins in which a row of the left side fares the same whatever other rows that side has. */
  private static final Set<String> LEFT_JOINS = Set.of("INNER", "LEFT", "SEMI", "ANTI");

  private static final Set<String> PLAIN_JOINS = Set.of("REGULAR", "CROSS");

  /**
   * One select.
   *
   * @param source what it calls the part of its FROM clause that the rows come from
   * @param first whether that part's columns come before those of any other
   */
  record Stage(JsonNode select, String source, boolean first) {
    boolean groups() {
      return select.has("group_expressions")
          || select.has("group_sets")
          || select.has("having")
          || !select.path("aggregate_handling").asText().equals("STANDARD_HANDLING")
          || select.path("modifiers").findValuesAsText("type").contains("DISTINCT_MODIFIER");
    }

    /** A select that has an aggregate and no groups cannot also give a column of its source. */
    boolean showsColumn() {
      for (JsonNode item : select.path("select_list")) {
        String type = item.path("type").asText();
        // A column's name may also stand for an earlier item, but then that one has an alias.
        if (type.equals("STAR")
            ? !item.has("replace_list")
            : type.equals("COLUMN_REF") && !isAlias(item)) {
          return true;
        }
      }
      return false;
    }

    /** Whether a column's name may stand for another item of the select. */
    boolean isAlias(JsonNode column) {
      String name = folded(column.at("/column_names/0"));
      for (JsonNode item : select.path("select_list")) {
        if (folded(item.path("alias")).equals(name)
            && item.findValues("column_names").stream()
                .noneMatch(column.path("column_names")::equals)) {
          return true;
        }
      }
      return false;
    }
  }

  static Optional<RowPath> to(References.Table table, QueryTree tree) {
    List<References.Table> tables = tree.references().tables();
    if (tables.stream().filter(other -> other.parts().equals(table.parts())).count() > 1) {
      return Optional.empty();
    }
    List<Stage> stages = new ArrayList<>();
    return new Search(table.node(), tree.root(), stages).inSelect(tree.root(), Map.of())
        ? Optional.of(new RowPath(stages))
        : Optional.empty();
  }

  /** Whether the result for two sets of the table's rows together is the two results together. */
  boolean isRowByRow() {
    return stages.stream().allMatch(stage -> takesRowByRow(stage.select()));
  }

  /** Whether a select lets none of the rows of its FROM clause bear on another. */
  static boolean takesRowByRow(JsonNode select) {
    Stage stage = new Stage(select, "", true);
    return Search.isPlain(select) && !stage.groups() && stage.showsColumn();
  }

  /** A common table expression, with those that it can see. */
  private record Named(JsonNode definition, Map<String, Named> scope) {}

  private record Search(JsonNode target, JsonNode root, List<Stage> stages) {
    boolean inSelect(JsonNode select, Map<String, Named> outerScope) {
      if (!isPlain(select)) {
        return false;
      }
      Map<String, Named> scope = new HashMap<>(outerScope);
      for (JsonNode entry : select.at("/cte_map/map")) {
        scope.put(folded(entry.path("key")), new Named(entry.path("value"), Map.copyOf(scope)));
      }
      return inSource(select.path("from_table"), select, true, scope);
    }

    private boolean inSource(
        JsonNode source, JsonNode select, boolean first, Map<String, Named> scope) {
      if (source.has("column_name_alias") || source.has("sample")) {
        return false;
      }
      if (source.path("type").asText().equals("JOIN")) {
        String kind = source.path("join_type").asText();
        return PLAIN_JOINS.contains(source.path("ref_type").asText())
            && LEFT_JOINS.contains(kind)
            && (inSource(source.path("left"), select, first, scope)
                || (kind.equals("INNER") && inSource(source.path("right"), select, false, scope)));
      }
      boolean found = source.equals(target) || leadsOn(source, scope);
      if (found) {
        String name = folded(source.path(source.has("alias") ? "alias" : "table_name"));
        stages.add(new Stage(select, name, first));
      }
      return found;
    }

    private boolean leadsOn(JsonNode source, Map<String, Named> scope) {
      if (source.path("type").asText().equals("SUBQUERY")) {
        return inSelect(source.at("/subquery/node"), scope);
      }
      Named named = scope.get(bareName(source));
      return named != null
          && !named.definition().has("aliases")
          && mentions(bareName(source)) == 1
          && inSelect(named.definition().path("query_node"), named.scope());
    }

    private long mentions(String name) {
      return root.findParents("table_name").stream()
          .filter(table -> bareName(table).equals(name))
          .count();
    }

    private static String bareName(JsonNode table) {
      return table.at("/qualified_name/path").size() == 1 ? folded(table.path("table_name")) : "";
    }

    private static boolean isPlain(JsonNode select) {
      for (JsonNode modifier : select.path("modifiers")) {
        String type = modifier.path("type").asText();
        if (!type.equals("ORDER_MODIFIER")
            && !(type.equals("DISTINCT_MODIFIER") && modifier.size() == 1)) {
          return false;
        }
      }
      return select.path("type").asText().equals("SELECT_NODE")
          && select.properties().stream().allMatch(part -> SELECT_PARTS.contains(part.getKey()))
          && select.path("group_sets").size() <= 1
          && !select.path("select_list").findValuesAsText("class").contains("WINDOW");
    }
  }
}
