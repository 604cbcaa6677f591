package dev.weir.engine.duckdb;

import dev.weir.base.EngineKind;
import dev.weir.base.RelationName;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import java.util.List;

/**
 * Tells whether each row of a table fares the same in a query whatever other rows that table has.
 */
record RowByRow(LakeNames names, Link link, RelationName input) {
  /** Views that read each other come to an end here. */
  private static final int DEEPEST = 100;

  private enum Reading {
    NONE,
    ROW_BY_ROW,
    OTHER
  }

  boolean holdsFor(String query) {
    return of(query, names.searchPath(), 0) == Reading.ROW_BY_ROW;
  }

  private Reading of(String query, List<String> searchPath, int depth) {
    QueryTree tree = QueryTree.parse(link, query);
    if (depth == DEEPEST || !tree.references().complete()) {
      return Reading.OTHER;
    }
    Reading whole = Reading.NONE;
    for (References.Table table : tree.references().tables()) {
      Relation relation = names.resolve(table.parts(), searchPath).orElse(null);
      Reading part = relation == null ? Reading.OTHER : of(relation, depth);
      if (part == Reading.NONE) {
        continue;
      }
      if (part == Reading.OTHER
          || whole != Reading.NONE
          || RowPath.to(table, tree).filter(RowPath::isRowByRow).isEmpty()) {
        return Reading.OTHER;
      }
      whole = Reading.ROW_BY_ROW;
    }
    return whole;
  }

  private Reading of(Relation relation, int depth) {
    if (relation instanceof LakeView view) {
      return view.engine() != EngineKind.DUCKDB
          ? Reading.OTHER
          : of(names.sql(view), names.searchPath(view), depth + 1);
    }
    return relation.name().equals(input) ? Reading.ROW_BY_ROW : Reading.NONE;
  }
}
