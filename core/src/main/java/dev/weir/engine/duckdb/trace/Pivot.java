package dev.weir.engine.duckdb.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.engine.duckdb.tree.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs a PIVOT or an UNPIVOT, whose rows stand on those that agree in the columns that it keeps.
 */
record Pivot(Trail trail, Steps steps, Names names) {
  Held run(JsonNode part) {
    ObjectNode pivot = Trees.without(part, "alias", "column_name_alias", "sample");
    Held source = steps.query(Nodes.selectAll(pivot.path("source")), names);
    Nodes.point(pivot.path("source"), source).remove(List.of("column_name_alias", "sample"));
    Set<String> made = new HashSet<>();
    pivot
        .findValues("unpivot_names")
        .forEach(list -> list.forEach(name -> made.add(Trees.folded(name))));
    return trail.run(
        Nodes.selectAll(pivot),
        rows -> {
          Likeness kept = Likeness.byName(rows, source, name -> !made.contains(Trees.folded(name)));
          source.want(kept.matches(rows, source));
          if (!made.isEmpty() && source.countWanted() > trail.session().number(kept.kinds(rows))) {
            trail.widened("it has an UNPIVOT of rows that agree in the columns that it keeps");
          }
        });
  }
}
