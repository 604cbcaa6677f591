package dev.weir.engine.duckdb.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.duckdb.tree.Aggregates;
import dev.weir.engine.duckdb.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Runs one select with notes on each row: the rows of its tables and subqueries that it is made
 * from, and how far its windows reach.
 */
final class Select {
  private final Trail trail;
  private final Steps steps;
  private final Names names;
  private final ObjectNode node;
  private final boolean groups;
  private final List<JsonNode> notes = new ArrayList<>();
  private final List<Held> read = new ArrayList<>();
  private final List<Consumer<Held>> waysBack = new ArrayList<>();

  /** A table of a FROM clause. */
  private record Leaf(Held rows, String alias) {
    JsonNode id() {
      return Trees.column(List.of(alias, "rowid"));
    }
  }

  /** The node is changed. It has no LIMIT, and no DISTINCT but DISTINCT ON. */
  Select(Trail trail, Steps steps, Names names, ObjectNode node) {
    this.trail = trail;
    this.steps = steps;
    this.names = names;
    this.node = node;
    this.groups =
        node.has("group_sets")
            || node.has("having")
            || node.path("aggregate_handling").asText().equals("FORCE_AGGREGATES")
            || !Trees.find(Trees.without(node, "from_table"), Aggregates::isCall).isEmpty();
  }

  Held run() {
    List<Runnable> probes = new ArrayList<>();
    for (Leaf leaf : leaves(node.path("from_table"), probes)) {
      link(leaf.rows(), "rowid", leaf.id(), 0);
    }
    Trees.find(node, part -> Trees.is(part, "SUBQUERY")).forEach(part -> subquery(part, probes));
    probes.forEach(Runnable::run);
    List<Window> windows =
        Trees.find(node, part -> Trees.is(part, "WINDOW")).stream()
            .map(call -> new Window(call, this::note))
            .toList();
    // DISTINCT ON stays in the select, and takes rows away that the windows may have read.
    boolean hidesRows =
        !windows.isEmpty() && !Trees.modifier(node, "DISTINCT_MODIFIER").isMissingNode();
    String kept = node.has("qualify") && !hidesRows ? note(node.remove("qualify")) : null;
    node.withArray("select_list").addAll(notes);
    Held rows =
        trail.run(
            node,
            given -> {
              if (hidesRows) {
                trail.widen(read, "it has DISTINCT ON over a window");
                return;
              }
              Held reached = Window.reached(windows, given, trail);
              waysBack.forEach(back -> back.accept(reached));
            });
    windows.forEach(window -> trail.mayTie(() -> window.tie(rows, trail)));
    return kept == null
        ? rows
        : steps.filtered(
            rows, "rowid in (select id from %s where %s)".formatted(rows.notes(), kept));
  }

  private String note(JsonNode expression) {
    String name = Shelf.NOTE + notes.size();
    notes.add(Trees.without(expression).put("alias", name));
    return name;
  }

  /**
   * Notes a value of each row of the FROM clause, by which the rows of a table are found again.
   *
   * @param match what the value equals, in the table
   * @param depth 1 if it is a list of such values, else 0
   */
  private void link(Held table, String match, JsonNode value, int depth) {
    boolean gathers = groups && Trees.find(value, Aggregates::isCall).isEmpty();
    String note = note(gathers ? Nodes.call("list", List.of(value)) : value);
    String values =
        List.of("%s", "unnest(%s)", "unnest(flatten(%s))")
            .get(depth + (gathers ? 1 : 0))
            .formatted(note);
    read.add(table);
    waysBack.add(
        rows ->
            table.wantWhere(
                "%s in (select %s from %s)".formatted(match, values, rows.wantedNotes())));
  }

  private void widen(List<Held> tables, String reason) {
    read.addAll(tables);
    waysBack.add(rows -> trail.widen(tables, reason));
  }

  /**
   * Makes a FROM clause read held rows, and gives the tables that its select can name.
   *
   * @param probes is given what links the others, to run once the clause's subqueries are held
   */
  private List<Leaf> leaves(JsonNode from, List<Runnable> probes) {
    Optional<Held> rows = Optional.empty();
    switch (Trees.type(from)) {
      case "JOIN" -> {
        return join(from, probes);
      }
      case "BASE_TABLE" -> rows = names.find(from);
      case "PIVOT" -> rows = Optional.of(new Pivot(trail, steps, names).run(from));
      case "SUBQUERY" -> {
        JsonNode query = from.at("/subquery/node");
        if (trail.standsAlone(query, names)) {
          rows = Optional.of(steps.query(query, names));
        } else {
          probes.add(() -> correlated(query));
        }
      }
      default -> {}
    }
    return rows.map(held -> new Leaf(held, Trees.alias(Nodes.point(from, held)))).stream().toList();
  }

  private List<Leaf> join(JsonNode join, List<Runnable> probes) {
    List<Leaf> leaves = new ArrayList<>(leaves(join.path("left"), probes));
    List<Leaf> right = leaves(join.path("right"), probes);
    switch (join.path("join_type").asText()) {
      case "ANTI" -> right.forEach(leaf -> read.add(leaf.rows()));
      case "SEMI" -> probes.add(() -> semiJoin(join, right));
      default -> leaves.addAll(right);
    }
    return leaves;
  }

  private void semiJoin(JsonNode join, List<Leaf> right) {
    List<String> shared = Trees.texts(join.path("using_columns"));
    if (join.has("condition")) {
      probe(right, join.path("right"), join.path("condition"));
    } else if (right.size() == 1 && !shared.isEmpty()) {
      List<JsonNode> parts = shared.stream().map(name -> Trees.column(List.of(name))).toList();
      link(
          right.get(0).rows(),
          tuple(shared),
          parts.size() > 1 ? Nodes.call("row", parts) : parts.get(0),
          0);
    } else {
      widen(right.stream().map(Leaf::rows).toList(), "it has a semi join with no ON");
    }
  }

  private void subquery(JsonNode expression, List<Runnable> probes) {
    JsonNode query = expression.at("/subquery/node");
    boolean compares = expression.has("child");
    if (!trail.standsAlone(query, names)) {
      correlated(query);
      if (compares) {
        waysBack.add(
            rows -> trail.widened("it has a correlated IN, whose every candidate is counted"));
      }
      return;
    }
    Held result = steps.query(query, names);
    ((ObjectNode) expression.path("subquery")).set("node", Nodes.selectAll(Nodes.table(result)));
    List<String> columns = result.columns().stream().map(Column::name).toList();
    if (compares && expression.path("comparison_type").asText().equals("COMPARE_EQUAL")) {
      probes.add(() -> link(result, tuple(columns), expression.path("child"), 0));
    } else {
      read.add(result);
      waysBack.add(rows -> result.wantAll());
    }
  }

  private static String tuple(List<String> columns) {
    return "(" + Sql.identifiers(columns) + ")";
  }

  /** A subquery that is run for each row stands on the rows that pass its WHERE. */
  private void correlated(JsonNode query) {
    boolean plain =
        Trees.type(query).equals("SELECT_NODE")
            && !query.path("cte_map").has("map")
            && Trees.find(query, part -> Trees.is(part, "SUBQUERY")).isEmpty()
            && query.path("from_table").findValuesAsText("join_type").stream()
                .noneMatch("SEMI"::equals);
    if (plain) {
      List<Runnable> nested = new ArrayList<>();
      JsonNode copy = query.deepCopy();
      List<Leaf> leaves = leaves(copy.path("from_table"), nested);
      if (nested.isEmpty()) {
        ((ObjectNode) query).set("from_table", copy.path("from_table"));
        probe(leaves, query.path("from_table"), query.path("where_clause"));
        if (query.has("qualify")
            || query.has("having")
            || !Trees.modifier(query, "LIMIT_MODIFIER").isMissingNode()) {
          waysBack.add(
              rows ->
                  trail.widened(
                      "it has a correlated subquery that keeps only some of the rows that it finds"));
        }
        return;
      }
    }
    widen(trail.attach(query, names), "it has a correlated subquery with another inside");
  }

  private void probe(List<Leaf> leaves, JsonNode from, JsonNode condition) {
    for (Leaf leaf : leaves) {
      ObjectNode ids = Trees.select(List.of(Nodes.call("list", List.of(leaf.id()))), from);
      if (!condition.isMissingNode()) {
        ids.set("where_clause", condition);
      }
      link(leaf.rows(), "rowid", Nodes.scalar(ids), 1);
    }
  }
}
