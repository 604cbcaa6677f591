package dev.weir.load;

import dev.weir.base.ErrorCode;
import dev.weir.base.LoadMarks;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.lake.Stage;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Setting;
import dev.weir.write.KeyChange;
import dev.weir.write.KeyedRows;
import dev.weir.write.KeyedTable;
import dev.weir.write.Keying;
import dev.weir.write.Layout;
import dev.weir.write.Removal;
import dev.weir.write.SchemaChange;
import dev.weir.write.Write;
import dev.weir.write.WriteResult;
import dev.weir.write.Writer;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Changes a load's table.
 *
 * @param keying null unless the load upserts
 */
record TableUpdate(
    LoadDefinition load,
    FormerNames names,
    RelationName table,
    @Nullable Keying keying,
    Session session,
    Stage stage,
    Instant now) {
  static final String ALL_ROWS = "true";

  private static final String START_OVER = "start over with `weir load --reload`.";

  /** Gives a table that exists the columns of the rows to come, and returns the changes. */
  List<SchemaChange> alter(List<SchemaChange> changes) {
    if (keying == null) {
      new KeyChange(session, stage, table, null).require(START_OVER);
      KeyedTable.release(stage, table);
    }
    KeyedTable.alter(session, stage, table, changes);
    return changes;
  }

  /**
   * @param deletion a condition for the rows that delete their key, if any may
   * @param removal a condition for the stored rows that give way, if any do
   */
  WriteResult write(String rows, @Nullable String deletion, @Nullable String removal) {
    Layout layout =
        new Layout(
            load.partitionBy().stream().map(names::in).map(Setting::text).toList(),
            load.sortBy().stream().map(names::in).map(Setting::text).toList());
    try {
      if (keying != null) {
        return new KeyedTable(session, stage, table, keying, layout, now)
            .write(new KeyedRows(rows, deletion, LoadMarks.COLUMNS), START_OVER);
      }
      return Writer.apply(session, stage, table, unkeyed(rows, layout, removal));
    } catch (WeirException failure) {
      Problem problem = failure.problem();
      List<Setting> blamed =
          problem.message().startsWith("Cannot sort")
              ? load.sortBy()
              : problem.message().startsWith("Cannot partition") ? load.partitionBy() : load.key();
      if (problem.code() == ErrorCode.INVALID_CONFIG && !blamed.isEmpty()) {
        throw problem.at(blamed.get(0).location()).toException(failure);
      }
      throw failure;
    }
  }

  private static Write unkeyed(String rows, Layout layout, @Nullable String removal) {
    if (removal == null) {
      return new Write.Append(rows, layout);
    }
    return removal.equals(ALL_ROWS)
        ? new Write.Replace(rows, layout, RowOrder.IRRELEVANT)
        : new Write.ReplaceWhere(rows, layout, new Removal.Matching(removal));
  }
}
