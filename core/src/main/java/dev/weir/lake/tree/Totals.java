package dev.weir.lake.tree;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.lake.iceberg.TableState;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.SnapshotSummary;

/** What replacing files does to the totals in a snapshot's summary. */
final class Totals {
  private final Map<String, Long> gains = new TreeMap<>();

  /** Counts a file that comes, with 1, or that goes, with -1. */
  void count(ContentFile<?> file, int sign) {
    long rows = sign * file.recordCount();
    add(SnapshotSummary.TOTAL_FILE_SIZE_PROP, sign * file.fileSizeInBytes());
    if (file.content() == FileContent.DATA) {
      add(SnapshotSummary.TOTAL_DATA_FILES_PROP, sign);
      add(SnapshotSummary.TOTAL_RECORDS_PROP, rows);
      add(TableState.LIVE_ROWS, rows);
      return;
    }
    add(SnapshotSummary.TOTAL_DELETE_FILES_PROP, sign);
    if (file.content() == FileContent.POSITION_DELETES) {
      add(SnapshotSummary.TOTAL_POS_DELETES_PROP, rows);
      add(TableState.LIVE_ROWS, -rows);
    } else {
      add(SnapshotSummary.TOTAL_EQ_DELETES_PROP, rows);
    }
  }

  void include(Totals other) {
    other.gains.forEach(this::add);
  }

  /** Whether no file was counted. */
  boolean isEmpty() {
    return gains.isEmpty();
  }

  void applyTo(ObjectNode summary) {
    gains.forEach(
        (key, gain) -> {
          if (summary.has(key)) {
            summary.put(key, Long.toString(summary.get(key).asLong() + gain));
          }
        });
  }

  private void add(String key, long gain) {
    gains.merge(key, gain, Long::sum);
  }
}
