package dev.weir.engine.duckdb.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.engine.duckdb.tree.Aggregates;
import dev.weir.engine.duckdb.tree.Trees;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.Edge;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.engine.trace.Tracer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Where a query chooses among rows that tie, and a stand-in for it that keeps each of them. The
 * stored rows are among those of the stand-in, whichever way the ties fell when they were built.
 */
final class Ties {
  private final JsonNode query;
  private final Set<String> reasons;

  /**
   * @param ofWindows the ties that the query's windows have met
   */
  Ties(JsonNode tree, List<String> ofWindows) {
    this.query = unlimited(tree);
    this.reasons = new LinkedHashSet<>(ofWindows);
    keepAll(query);
    for (JsonNode call : tree.findParents("function_name")) {
      Trees.find(call, Aggregates::breaksTies)
          .forEach(
              pick ->
                  reasons.add(
                      "rows may tie in " + Trees.function(pick) + ", which now gives another"));
    }
  }

  /**
   * Of rows that tie at a query's last limit, another may be kept this time than the stored one.
   */
  static JsonNode unlimited(JsonNode tree) {
    JsonNode unlimited = tree.deepCopy();
    if (unlimited.path("modifiers") instanceof ArrayNode modifiers) {
      modifiers.removeIf(
          each -> each.path("limit_type").asText().equals("ROW_COUNT") && !each.has("offset"));
    }
    return unlimited;
  }

  JsonNode query() {
    return query;
  }

  /** Empty if no tie can have changed the query's rows. */
  Set<String> reasons() {
    return reasons;
  }

  /**
   * Lets the columns vary that are computed over several rows. Not if the inputs may have changed,
   * which would then go unnoticed.
   */
  static Tracer.Making lenient(Tracer.Making making, QueryLineage lineage) {
    Set<String> varying = new TreeSet<>(making.varying());
    for (ColumnLineage column : lineage.columns()) {
      if (making.age() == Tracer.Age.CURRENT && !isOfOneRow(column)) {
        varying.add(column.name());
      }
    }
    return new Tracer.Making(
        making.query(), making.inputs(), making.reads(), varying, making.key(), making.age());
  }

  /** One with no source may be a count or a row's number. */
  private static boolean isOfOneRow(ColumnLineage column) {
    return !column.sources().isEmpty()
        && column.sources().stream()
            .map(Edge::influence)
            .allMatch(influence -> influence.isDirect() && !influence.isAggregate());
  }

  /** A scalar subquery is left as it is, since it may give only one row. */
  private void keepAll(JsonNode node) {
    if (node.path("subquery_type").asText().equals("SCALAR")) {
      return;
    }
    if (Trees.is(node, "WINDOW") && Trees.function(node).equals("row_number")) {
      Nodes.rename((ObjectNode) node, "WINDOW_RANK", "rank");
    }
    if (node.path("modifiers") instanceof ArrayNode modifiers) {
      if (modifiers.valueStream().anyMatch(Ties::isDistinctOn)) {
        reasons.add("rows may tie under DISTINCT ON, so it is followed without");
      }
      if (modifiers.valueStream().anyMatch(Ties::isLimit)) {
        reasons.add("rows may tie at a limit, so it is followed without");
      }
      modifiers.removeIf(modifier -> isDistinctOn(modifier) || isLimit(modifier));
    }
    node.forEach(this::keepAll);
  }

  private static boolean isDistinctOn(JsonNode modifier) {
    return modifier.has("distinct_on_targets");
  }

  private static boolean isLimit(JsonNode modifier) {
    return Trees.type(modifier).equals("LIMIT_MODIFIER");
  }
}
