package dev.weir.project.compile;

import dev.weir.base.EngineKind;
import dev.weir.base.Sql;
import dev.weir.project.manifest.Cube;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.SqlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Puts a cube's roll-ups around its model's query. From there on it is a table like any other. */
final class CubeQuery {
  private CubeQuery() {}

  /** The query as it is, unless the node is a cube. */
  static CompiledSql around(CompiledSql rows, SqlNode node, EngineKind engine) {
    return node instanceof Model model
        ? model.cube().map(cube -> rollUp(rows, cube, engine)).orElse(rows)
        : rows;
  }

  private static CompiledSql rollUp(CompiledSql rows, Cube cube, EngineKind engine) {
    List<String> columns = new ArrayList<>();
    List<String> grouped = new ArrayList<>();
    for (String dimension : cube.dimensions()) {
      // Without "facts", the name of a measure could stand in for a column that is missing.
      columns.add("facts." + engine.identifier(dimension) + " as " + engine.identifier(dimension));
      grouped.add(
          "case when grouping(facts.%s) = 0 then %s end"
              .formatted(engine.identifier(dimension), engine.literal(dimension)));
    }
    cube.measures()
        .forEach((name, sql) -> columns.add(Sql.enclosed(sql) + " as " + engine.identifier(name)));
    columns.add("concat_ws(',', " + String.join(", ", grouped) + ") as " + Cube.LEVEL);
    String sets =
        cube.hierarchies().stream()
            .map(
                hierarchy ->
                    hierarchy.stream()
                        .map(dimension -> "facts." + engine.identifier(dimension))
                        .collect(Collectors.joining(", ", "rollup (", ")")))
            .collect(Collectors.joining(", "));
    // A reader asks for a few levels, and in this order skips the others' row groups.
    return rows.between(
        "select " + String.join(",\n", columns) + "\nfrom (\n",
        "\n) as facts\ngroup by " + sets + "\norder by " + Cube.LEVEL);
  }
}
