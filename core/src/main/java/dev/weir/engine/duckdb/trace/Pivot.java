package dev.weir.engine.duckdb.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.engine.duckdb.tree.OpenPivots;
import dev.weir.engine.duckdb.tree.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs a PIVOT or an UNPIVOT, whose rows stand on those that agree in the columns that it keeps.
 */
record Pivot(Trail trail, Steps steps, Names names) {
  /** The part of a pivot's tree that names the enum of its values. */
  static final String VALUE_LIST = "pivot_enum";

  private static final String OWN_LIST = "weir_trace_values_";

  /** Makes each pivot that lists no values take them from an enum, which is made when it runs. */
  static void nameValueLists(JsonNode query) {
    int count = 0;
    for (JsonNode key : query.findParents("entries")) {
      if (key.at("/entries/0/star_expr/literal/text").asText().equals(OpenPivots.STAND_IN)) {
        ((ObjectNode) key).put(VALUE_LIST, OWN_LIST + count++).remove("entries");
      }
    }
  }

  Held run(JsonNode part) {
    ObjectNode pivot = Trees.without(part, "alias", "column_name_alias", "sample");
    Held source = steps.query(Nodes.selectAll(pivot.path("source")), names);
    Nodes.point(pivot.path("source"), source).remove(List.of("column_name_alias", "sample"));
    for (JsonNode key : pivot.path("pivots")) {
      if (key.path(VALUE_LIST).asText().startsWith(OWN_LIST)) {
        JsonNode values =
            Trees.select(Trees.elements(key.path("pivot_expressions")), pivot.path("source"));
        trail
            .session()
            .execute(
                """
            create or replace temp type %s as enum (
              select value::varchar from (%s) as given(value) where value is not null group by value order by value)"""
                    .formatted(key.path(VALUE_LIST).asText(), trail.syntax().print(values)));
      }
    }
    Set<String> made = new HashSet<>();
    pivot
        .findValues("unpivot_names")
        .forEach(list -> list.forEach(name -> made.add(Trees.folded(name))));
    return trail.run(
        Nodes.selectAll(pivot),
        rows -> {
          Likeness kept = Likeness.byName(rows, source, name -> !made.contains(Trees.folded(name)));
          kept.match(rows, source);
          if (!made.isEmpty() && source.countWanted() > trail.session().number(kept.kinds(rows))) {
            trail.widened("it has an UNPIVOT of rows that agree in the columns that it keeps");
          }
        });
  }
}
