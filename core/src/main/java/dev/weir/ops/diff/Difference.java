package dev.weir.ops.diff;

import dev.weir.base.Rows;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How two states of the lake differ. Relations that are the same in both are left out. */
public record Difference(String from, String to, List<Entry> relations) {
  /** What became of a relation. */
  public enum Fate {
    CREATED,
    CHANGED,
    DROPPED
  }

  /**
   * One table or view.
   *
   * @param kind {@code table} or {@code view}, as it was last
   * @param rowsBefore null where the relation is absent, or its rows were not read
   * @param schema one phrase for each change of its columns, its kind or its query
   * @param rows null unless both states have it and its rows could be compared
   * @param notes what limits the comparison
   */
  public record Entry(
      String name,
      String kind,
      Fate fate,
      @Nullable Long rowsBefore,
      @Nullable Long rowsAfter,
      List<String> schema,
      @Nullable ChangedRows rows,
      List<String> notes) {}

  /**
   * The rows that differ, in the columns that both states have.
   *
   * @param key empty if whole rows were compared, repeats counting; then none has "changed"
   * @param columns for each column that differs, in how many of the changed rows
   * @param changedExamples the key, then a column's name and its two values
   */
  public record ChangedRows(
      List<String> key,
      long added,
      long removed,
      long changed,
      Map<String, Long> columns,
      Rows addedExamples,
      Rows removedExamples,
      Rows changedExamples) {
    public long total() {
      return added + removed + changed;
    }
  }
}
