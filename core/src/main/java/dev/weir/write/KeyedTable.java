package dev.weir.write;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.project.loads.Scd;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * A load's or a model's table whose rows are kept by key, as one of the types of {@link Scd}. After
 * a failure it may be half changed, so the caller rolls it back with its {@link Companions}.
 *
 * @param now when the versions that have no order of their own start
 */
public record KeyedTable(
    Session session, Stage stage, RelationName name, Keying keying, Layout layout, Instant now) {

  /** The columns of a table that exists, without those that its keying adds. */
  public static List<Column> ownColumns(Session session, Stage stage, RelationName table) {
    return withoutDerived(
        session.describe("select * from " + session.dialect().relation(table)), stage, table);
  }

  /** Some of a table's columns, less those that its keying adds. */
  public static List<Column> withoutDerived(
      List<Column> columns, Relations lake, RelationName table) {
    List<String> derived = Keying.of(lake, table).map(Keying::derived).orElse(List.of());
    return columns.stream().filter(column -> !derived.contains(column.name())).toList();
  }

  /** The table that has all the versions that are stored of a table's keys. */
  public static LakeTable everyVersion(Stage stage, RelationName table) {
    return Keying.of(stage, table)
        .flatMap(any -> stage.findTable(Companions.versions(table)))
        .or(() -> stage.findTable(table))
        .orElseThrow();
  }

  /** What stands after {@code from} for a table's rows, without the versions that have ended. */
  public static String current(Stage stage, RelationName table, SqlDialect dialect) {
    boolean hasEnded =
        Keying.of(stage, table).filter(keying -> keying.scd() == Scd.HISTORY).isPresent();
    return hasEnded
        ? "(select * from %s where %s)".formatted(dialect.relation(table), Timeline.IS_CURRENT)
        : dialect.relation(table);
  }

  /** Changes a table's own columns, and all that its keying keeps of them. */
  public static void alter(
      Session session, Stage stage, RelationName table, List<SchemaChange> changes) {
    if (Keying.of(stage, table).isEmpty()) {
      Writer.alter(session, stage, table, changes);
    } else {
      changes.forEach(new KeyedAlterer(session, stage, table)::apply);
    }
  }

  /** Forgets that a table was kept by key, and drops what was kept beside it for that. */
  public static void release(Stage stage, RelationName table) {
    if (Keying.of(stage, table).isPresent()) {
      stage.drop(Companions.deletions(table));
      stage.drop(Companions.versions(table));
      Keying.record(null, stage, table);
    }
  }

  /**
   * Writes rows, after bringing the stored ones under this keying if they were under another.
   *
   * @param wayOn how to start over, for when the stored rows cannot be brought under it
   */
  public WriteResult write(KeyedRows rows, String wayOn) {
    requireFreeNames(session.describe(rows.query()));
    if (stage.findTable(name).isPresent()) {
      new KeyChange(session, stage, name, keying).require(wayOn);
      convert(rows.uncompared());
    }
    WriteResult result =
        keying.scd().keepsVersions() ? new VersionLog(this).add(rows) : upsert(rows);
    Keying.record(keying, stage, name);
    return result;
  }

  WriteResult apply(RelationName table, Write write) {
    return Writer.apply(session, stage, table, write);
  }

  private void requireFreeNames(List<Column> columns) {
    List<String> taken = new ArrayList<>(keying.derived());
    taken.addAll(keying.scd().keepsVersions() ? Timeline.COLUMNS : List.of());
    for (String column : taken) {
      if (ColumnNames.findColumn(column, columns).isPresent()) {
        throw Problem.of(
                ErrorCode.DUPLICATE_NAME,
                "The rows have a column '%s', which scd: %d adds itself.",
                column,
                keying.scd().number())
            .withHint("Rename that column, or leave it out.")
            .toException();
      }
    }
  }

  private void convert(List<String> uncompared) {
    Keying before = Keying.of(stage, name).orElse(null);
    if (before != null && !before.identifiesAs(keying)) {
      stage.drop(Companions.deletions(name));
    }
    if (!keying.scd().keepsVersions() || (before != null && before.showsAs(keying))) {
      return;
    }
    VersionLog log = new VersionLog(this);
    if (before != null && before.scd().keepsVersions()) {
      log.showAnew(before);
    } else {
      log.begin(uncompared);
    }
  }

  /** Rows that are older than their key's deletion count as stale. */
  private WriteResult upsert(KeyedRows rows) {
    RelationName deletions = Companions.deletions(name);
    String live = rows.query();
    long buried = 0;
    if (stage.find(deletions).isPresent()) {
      live = join(rows.query(), "anti");
      buried = session.count(join(rows.query(), "semi"));
    }
    List<String> key = keying.key();
    String order = keying.orderSql(session.dialect());
    WriteResult result =
        apply(
            name,
            new Write.Upsert(live, layout, key, order, rows.deletedWhen(), rows.uncompared()));
    if (rows.deletedWhen() != null && order != null && result.deleted() + result.unchanged() > 0) {
      String deleted =
          "select %s from (%s) where %s"
              .formatted(
                  session.dialect().identifiers(keying.columns()),
                  rows.query(),
                  rows.deletedWhen());
      if (session.count(deleted + " limit 1") > 0) {
        apply(deletions, new Write.Upsert(deleted, Layout.DEFAULT, key, order, null, List.of()));
      }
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
    return """
        select incoming.* from (%1$s) as incoming %2$s join %3$s as tombstone
        on %4$s and coalesce(incoming.%5$s < tombstone.%5$s, tombstone.%5$s is not null)"""
        .formatted(
            rows,
            kind,
            session.dialect().relation(Companions.deletions(name)),
            keying.sameKey("incoming", "tombstone", session.dialect()),
            keying.orderSql(session.dialect()));
  }
}
