package dev.weir.engine.duckdb;

import dev.weir.base.EngineKind;
import dev.weir.base.RelationName;
import dev.weir.engine.RowChanges;
import dev.weir.engine.RowChanges.Extent;
import dev.weir.engine.Session;
import dev.weir.engine.Totals;
import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import java.util.ArrayList;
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
  private final List<QueryTree> views = new ArrayList<>();

  /** Whether the changes of some table are so many that all of its rows cost no more to read. */
  private boolean churned;

  /** Queries of all the rows that there are and that there were, and of the difference. */
  private record History(String now, String before, RowChanges changes) {
    static History unchanged(String rows) {
      String none = "from (" + rows + "\n) limit 0";
      return new History(rows, rows, new RowChanges(none, none, Extent.NONE));
    }
  }

  /** A query, with the history of each table that it names. */
  private record Inputs(QueryTree tree, Map<References.Table, History> tables) {
    History history() {
      String now = with(History::now);
      if (changed().isEmpty()) {
        return History.unchanged(now);
      }
      String before = with(History::before);
      boolean rowByRow =
          partlyChanged()
              .flatMap(table -> RowPath.to(table, tree))
              .filter(RowPath::isRowByRow)
              .isPresent();
      return new History(
          now,
          before,
          rowByRow
              ? new RowChanges(over(RowChanges::added), over(RowChanges::removed), Extent.PART)
              : new RowChanges(now, before, Extent.WHOLE));
    }

    /** The only table that has changed, if some of its rows have stayed. */
    Optional<References.Table> partlyChanged() {
      List<References.Table> changed = changed();
      return changed.stream()
          .filter(table -> changed.size() == 1 && extent(table) == Extent.PART)
          .findFirst();
    }

    /** The query over one side of what has changed. */
    String over(Function<RowChanges, String> side) {
      return with(
          input ->
              input.changes().extent() == Extent.NONE ? input.now() : side.apply(input.changes()));
    }

    private List<References.Table> changed() {
      return tables.keySet().stream().filter(table -> extent(table) != Extent.NONE).toList();
    }

    private Extent extent(References.Table table) {
      return Objects.requireNonNull(tables.get(table)).changes().extent();
    }

    private String with(Function<History, String> part) {
      return tree.replacing(table -> part.apply(Objects.requireNonNull(tables.get(table))));
    }
  }

  ChangeFinder(LakeNames names, Link link, Map<RelationName, String> earlier) {
    this.names = names;
    this.link = link;
    this.earlier = earlier;
  }

  Optional<RowChanges> of(String query, List<String> searchPath) {
    return inputs(query, searchPath).map(inputs -> inputs.history().changes());
  }

  /** See {@link Session#totals}. */
  Optional<Totals> totals(String query, List<String> searchPath, Session session) {
    Inputs inputs = inputs(query, searchPath).orElse(null);
    if (inputs == null || churned || !views.stream().allMatch(Grouping::isSteady)) {
      return Optional.empty();
    }
    return inputs
        .partlyChanged()
        .flatMap(table -> Grouping.of(table, inputs.tree()))
        .flatMap(grouping -> grouping.roles(session))
        .map(
            roles ->
                new Totals(
                    roles, inputs.over(RowChanges::added), inputs.over(RowChanges::removed)));
  }

  private Optional<Inputs> inputs(String query, List<String> searchPath) {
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
    return Optional.of(new Inputs(tree, inputs));
  }

  private Optional<History> ofView(LakeView view) {
    Optional<Inputs> inputs = inputs(names.sql(view), names.searchPath(view));
    inputs.map(Inputs::tree).ifPresent(views::add);
    return inputs.map(Inputs::history);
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
      return !same || view.engine() != EngineKind.DUCKDB
          ? Optional.empty()
          : ofView(view)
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
              TableScan before =
                  new TableScan(link.scans(), table, TableScan.readable(table, files));
              TableScan after = new TableScan(link.scans(), table);
              churned |= !after.isMostlyLike(before);
              Extent extent = after.overlaps(before) ? Extent.PART : Extent.WHOLE;
              return new History(
                  now,
                  before.rows(),
                  new RowChanges(after.rowsNotIn(before), before.rowsNotIn(after), extent));
            });
  }
}
