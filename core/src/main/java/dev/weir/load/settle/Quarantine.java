package dev.weir.load.settle;

import static dev.weir.load.rows.RawTable.LINE;
import static dev.weir.load.rows.RawTable.REASON;
import static dev.weir.load.rows.RawTable.RECORD;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import dev.weir.write.Layout;
import dev.weir.write.Removal;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import org.jspecify.annotations.Nullable;

/** The table that keeps a load's unreadable rows. It is made when there first is one. */
public record Quarantine(Session session, Stage stage, RelationName table) {
  public static RelationName nameFor(RelationName load) {
    return load.withSuffix("__quarantine");
  }

  /** The query that lists one delivery's rows. */
  public String rowsOf(String delivery) {
    return "select _line, _reason, _record from %s where %s = %s order by %s desc, _line"
        .formatted(
            table.sql(), Bookkeeping.SOURCE_FILE, Sql.literal(delivery), Bookkeeping.LOADED_AT);
  }

  /**
   * Adds a settlement's unreadable rows, and returns how many were written.
   *
   * @param removal a condition for the stored rows that go with their deliveries, if any do
   */
  public long write(Settlement settlement, Bookkeeping bookkeeping, @Nullable String removal) {
    if (settlement.unreadableCounts().isEmpty()
        && (removal == null || stage.find(table).isEmpty())) {
      return 0;
    }
    String query =
        "select %s, %s as _line, %s as _reason, %s as _record, %s from (%s)"
            .formatted(
                bookkeeping.sourceFile(),
                LINE,
                REASON,
                RECORD,
                bookkeeping.time(),
                settlement.unreadable());
    Write write =
        removal == null
            ? new Write.Append(query, Layout.DEFAULT)
            : new Write.ReplaceWhere(query, Layout.DEFAULT, new Removal.Matching(removal));
    return Writer.apply(session, stage, table, write).inserted();
  }
}
