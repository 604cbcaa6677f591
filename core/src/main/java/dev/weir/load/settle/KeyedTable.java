package dev.weir.load.settle;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import dev.weir.write.Layout;
import dev.weir.write.SchemaChange;
import dev.weir.write.Write;
import dev.weir.write.WriteResult;
import dev.weir.write.Writer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Upserts a load's rows, and keeps each deleted key's {@code order_by} in a table of its own, so
 * that an older version cannot revive the key.
 */
public record KeyedTable(Session session, Stage stage, RelationName load, Keying keying) {
  public static RelationName tombstonesOf(RelationName load) {
    return load.withSuffix("__deleted");
  }

  /** Follows changes to the load's columns. What was kept under another key or order is dropped. */
  public void alter(List<SchemaChange> changes) {
    RelationName table = tombstonesOf(load);
    if (stage.find(table).isEmpty()) {
      return;
    }
    for (SchemaChange change : changes) {
      if ((change instanceof SchemaChange.Rename rename && columns().contains(rename.column()))
          || (change instanceof SchemaChange.Retype retype
              && columns().contains(retype.column()))) {
        Writer.alter(session, stage, table, List.of(change));
      }
    }
    if (keying.orderBy() == null || !columns().equals(Set.copyOf(keying.columns()))) {
      stage.drop(table);
    }
  }

  /** Writes rows that have distinct keys. Those older than their key's deletion count as stale. */
  public WriteResult upsert(String rows, Layout layout) {
    RelationName table = tombstonesOf(load);
    String live = rows;
    long buried = 0;
    if (stage.find(table).isPresent()) {
      live = join(rows, "anti");
      buried = session.number("select count(*) from (" + join(rows, "semi") + ")");
    }
    List<String> key = keying.key();
    WriteResult result =
        Writer.apply(
            session,
            stage,
            load,
            new Write.Upsert(
                live, layout, key, keying.orderSql(), keying.deletedWhen(), Bookkeeping.COLUMNS));
    if (result.deleted() > 0 && keying.orderBy() != null) {
      String deletions =
          "select %s from (%s) where %s"
              .formatted(Sql.identifiers(keying.columns()), rows, keying.deletedWhen());
      Writer.apply(
          session,
          stage,
          table,
          new Write.Upsert(deletions, Layout.DEFAULT, key, keying.orderSql(), null, List.of()));
    }
    return new WriteResult(
        result.inserted(),
        result.updated(),
        result.unchanged(),
        result.stale() + buried,
        result.deleted(),
        result.removed());
  }

  private String join(String rows, String kind) {
    String sameKey =
        keying.key().stream()
            .map(Sql::identifier)
            .map(column -> "incoming.%1$s is not distinct from tombstone.%1$s".formatted(column))
            .collect(Collectors.joining(" and "));
    return """
        select incoming.* from (%1$s) as incoming %2$s join %3$s as tombstone
        on %4$s and coalesce(incoming.%5$s < tombstone.%5$s, tombstone.%5$s is not null)"""
        .formatted(rows, kind, tombstonesOf(load).sql(), sameKey, keying.orderSql());
  }

  private Set<String> columns() {
    return session.describe("select * from " + tombstonesOf(load).sql()).stream()
        .map(Column::name)
        .collect(Collectors.toSet());
  }
}
