package dev.weir.lake.usage;

import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;

/** The sizes that a table's snapshots state in their summaries. No manifest is read. */
public final class TableBytes {
  private TableBytes() {}

  /** The data and delete files of the current snapshot. */
  public static long stored(Table table) {
    return stated(table.currentSnapshot(), SnapshotSummary.TOTAL_FILE_SIZE_PROP);
  }

  /** The files of the snapshots that an earlier state of the table, if it had one, lacks. */
  public static long added(Table table, @Nullable Table earlier) {
    long bytes = 0;
    for (Snapshot snapshot : table.snapshots()) {
      if (earlier == null || earlier.snapshot(snapshot.snapshotId()) == null) {
        bytes += stated(snapshot, SnapshotSummary.ADDED_FILE_SIZE_PROP);
      }
    }
    return bytes;
  }

  private static long stated(@Nullable Snapshot snapshot, String property) {
    return snapshot == null || snapshot.summary() == null
        ? 0
        : PropertyUtil.propertyAsLong(snapshot.summary(), property, 0);
  }
}
