package dev.weir.load;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import dev.weir.load.settle.KeyedTable;
import dev.weir.load.settle.Keying;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Setting;
import dev.weir.write.Layout;
import dev.weir.write.Removal;
import dev.weir.write.SchemaChange;
import dev.weir.write.Write;
import dev.weir.write.WriteResult;
import dev.weir.write.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Changes a load's table.
 *
 * @param keying null unless the load upserts
 */
record TableUpdate(
    LoadDefinition load,
    RelationName table,
    @Nullable Keying keying,
    Session session,
    Stage stage) {
  static final String ALL_ROWS = "true";

  /** Gives a table that exists the columns of the rows to come. */
  void alter(List<SchemaChange> changes) {
    if (!changes.isEmpty()) {
      Writer.alter(session, stage, table, changes);
    }
    if (keying == null) {
      stage.drop(KeyedTable.tombstonesOf(table));
    } else {
      new KeyedTable(session, stage, table, keying).alter(changes);
    }
  }

  /** Refuses a key under which rows that are already stored would collide. */
  void requireDistinct(List<String> key) {
    long repeated =
        session.number(
            "select count(*) from (select 1 from %s group by %s having count(*) > 1)"
                .formatted(table.sql(), Sql.identifiers(key)));
    if (repeated > 0) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "The key (%s) does not identify the rows already loaded: %d of its values repeat.",
              String.join(", ", key),
              repeated)
          .at(load.key().get(0).location())
          .withHint("Go back to the earlier settings, or load the files anew under another name.")
          .toException();
    }
  }

  /**
   * @param removal a condition for the stored rows that give way, if any do
   */
  WriteResult write(String rows, @Nullable String removal) {
    Layout layout =
        new Layout(
            load.partitionBy().stream().map(Setting::text).toList(),
            load.sortBy().stream().map(Setting::text).toList());
    try {
      if (keying != null) {
        return new KeyedTable(session, stage, table, keying).upsert(rows, layout);
      }
      return Writer.apply(session, stage, table, unkeyed(rows, layout, removal));
    } catch (WeirException failure) {
      Problem problem = failure.problem();
      List<Setting> blamed =
          problem.message().startsWith("Cannot sort") ? load.sortBy() : load.partitionBy();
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
        ? new Write.Replace(rows, layout)
        : new Write.ReplaceWhere(rows, layout, new Removal.Matching(removal));
  }
}
