package dev.weir.engine.duckdb;

import dev.weir.base.RelationName;
import dev.weir.engine.RowChanges;
import dev.weir.engine.RowChanges.Extent;
import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * Writes the queries for the rows that were added and removed since some versions of the lake's
 * tables. It reads manifests, and no rows.
 */
final class ChangeFinder {
  /** Views that read one view twice, level upon level, double in length when written out. */
  private static final int LONGEST_QUERY = 4_000_000;

  private final LakeNames names;
  private final Link link;
  private final Map<RelationName, String> earlier;
  private final Map<RelationName, Optional<History>> known = new HashMap<>();

  /** Queries of all the rows that there are and that there were, and of the difference. */
  private record History(String now, String before, RowChanges changes) {
    static History unchanged(String rows) {
      String none = "from (" + rows + "\n) limit 0";
      return new History(rows, rows, new RowChanges(none, none, Extent.NONE));
    }
  }

  ChangeFinder(LakeNames names, Link link, Map<RelationName, String> earlier) {
    this.names = names;
    this.link = link;
    this.earlier = earlier;
  }

  Optional<RowChanges> of(String query, List<String> searchPath) {
    return ofQuery(query, searchPath).map(History::changes);
  }

  private Optional<History> ofQuery(String query, List<String> searchPath) {
    QueryTree tree = QueryTree.parse(link, query);
    if (!tree.references().complete() || !tree.placesTables()) {
      return Optional.empty();
    }
    Map<References.Table, History> inputs = new LinkedHashMap<>();
    for (References.Table table : tree.references().tables()) {
      Optional<History> input = names.resolve(table.parts(), searchPath).flatMap(this::ofRelation);
      if (input.isEmpty() || input.get().before().length() > LONGEST_QUERY) {
        return Optional.empty();
      }
      inputs.put(table, input.get());
    }
    Function<Function<History, String>, String> with =
        part -> tree.replacing(table -> part.apply(Objects.requireNonNull(inputs.get(table))));
    List<References.Table> changed =
        inputs.entrySet().stream()
            .filter(input -> input.getValue().changes().extent() != Extent.NONE)
            .map(Map.Entry::getKey)
            .toList();
    String now = with.apply(History::now);
    if (changed.isEmpty()) {
      return Optional.of(History.unchanged(now));
    }
    String before = with.apply(History::before);
    if (changed.size() > 1
        || Objects.requireNonNull(inputs.get(changed.get(0))).changes().extent() == Extent.WHOLE
        || RowPath.to(changed.get(0), tree).filter(RowPath::isRowByRow).isEmpty()) {
      return Optional.of(new History(now, before, new RowChanges(now, before, Extent.WHOLE)));
    }
    RowChanges changes =
        new RowChanges(
            with.apply(input -> part(input, RowChanges::added)),
            with.apply(input -> part(input, RowChanges::removed)),
            Extent.PART);
    return Optional.of(new History(now, before, changes));
  }

  private static String part(History input, Function<RowChanges, String> side) {
    return input.changes().extent() == Extent.NONE ? input.now() : side.apply(input.changes());
  }

  private Optional<History> ofRelation(Relation relation) {
    // The entry is there from the start, so that views that read each other come to an end.
    if (known.putIfAbsent(relation.name(), Optional.empty()) == null) {
      known.put(relation.name(), find(relation));
    }
    return known.getOrDefault(relation.name(), Optional.empty());
  }

  private Optional<History> find(Relation relation) {
    String version = earlier.getOrDefault(relation.name(), "");
    boolean same = version.equals(relation.dataVersion());
    String now = "from " + names.qualified(relation.name());
    if (relation instanceof LakeView view) {
      return !same
          ? Optional.empty()
          : ofQuery(names.sql(view), names.searchPath(view))
              .map(
                  history ->
                      history.changes().extent() == Extent.NONE
                          ? History.unchanged(now)
                          : new History(now, history.before(), history.changes()));
    }
    if (same) {
      return Optional.of(History.unchanged(now));
    }
    LakeTable table = (LakeTable) relation;
    return table
        .filesAt(version)
        .map(
            files -> {
              TableScan before = new TableScan(table, TableScan.readable(table, files));
              TableScan after = new TableScan(table);
              Extent extent = after.overlaps(before) ? Extent.PART : Extent.WHOLE;
              return new History(
                  now,
                  before.rows(),
                  new RowChanges(after.rowsNotIn(before), before.rowsNotIn(after), extent));
            });
  }
}
