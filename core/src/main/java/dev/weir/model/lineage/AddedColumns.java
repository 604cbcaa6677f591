package dev.weir.model.lineage;

import dev.weir.base.Sql;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.Influence;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.engine.lineage.Steadiness;
import dev.weir.project.loads.Scd;
import dev.weir.project.manifest.Snapshot;
import dev.weir.write.Keying;
import dev.weir.write.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The columns that Weir adds to those of a query, for a table that keeps versions. */
final class AddedColumns {
  private AddedColumns() {}

  static QueryLineage ofVersions(QueryLineage query, Keying keying) {
    List<ColumnLineage> columns = new ArrayList<>(query.columns());
    List<String> added = keying.derived();
    for (int index = 0; index < added.size(); index++) {
      String name = added.get(index);
      String origin = keying.scd() == Scd.HISTORY ? keying.orderBy() : keying.track().get(index);
      Influence influence =
          name.equals(Timeline.IS_CURRENT) ? Influence.CONDITION : Influence.CHOSEN;
      Optional<ColumnLineage> from = Optional.ofNullable(origin).flatMap(query::column);
      columns.add(
          new ColumnLineage(
              name,
              from.stream()
                  .flatMap(column -> column.sources().stream())
                  .map(source -> source.then(influence))
                  .collect(Collectors.toCollection(TreeSet::new)),
              from.map(ColumnLineage::unknown).orElse(null),
              Steadiness.STEADY));
    }
    return query.withColumns(columns);
  }

  /**
   * A query with the columns of a snapshot's table, each made from what the snapshot makes it from.
   */
  static String ofSnapshot(String sql, Snapshot snapshot) {
    Snapshot.MetaColumns meta = snapshot.metaColumns();
    String time = Sql.enclosed(snapshot.updatedAt().orElse("now()"));
    String key = snapshot.uniqueKey().stream().map(Sql::enclosed).collect(Collectors.joining(", "));
    List<String> items =
        new ArrayList<>(
            List.of(
                "md5(concat(%s, %s)) as %s".formatted(key, time, Sql.identifier(meta.scdId())),
                time + " as " + Sql.identifier(meta.updatedAt()),
                time + " as " + Sql.identifier(meta.validFrom()),
                "coalesce(" + time + ") as " + Sql.identifier(meta.validTo())));
    if (snapshot.hardDeletes() == Snapshot.HardDeletes.NEW_RECORD) {
      items.add("'False' as " + Sql.identifier(meta.isDeleted()));
    }
    return "select *, " + String.join(", ", items) + " from " + Sql.enclosed(sql);
  }
}
