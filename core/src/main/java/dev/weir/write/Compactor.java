package dev.weir.write;

import dev.weir.engine.Session;
import dev.weir.engine.Storage;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.lake.FileChanges;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Stage;
import dev.weir.lake.TableEdit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.PropertyUtil;

/**
 * Clears up the small files and deletes that writes leave, with work in proportion to each write.
 *
 * <p>It leaves the write's files alone, so whoever looks for the newest rows still finds them
 * apart.
 */
record Compactor(Session session, Stage stage) {
  private static final long LEAST_BUDGET_ROWS = 100_000;
  private static final int ROWS_FOR_EACH_CHANGED = 4;

  /**
   * @param before the table as it was before the write
   */
  void tidy(LakeTable before, WriteResult written) {
    LakeTable table = stage.findTable(before.name()).orElseThrow();
    Snapshot former = before.table().currentSnapshot();
    Snapshot latest = table.table().currentSnapshot();
    if (former == null || former.snapshotId() == latest.snapshotId() || isTidy(former)) {
      return;
    }
    List<FileScanTask> files = session.storage().scan(table).files();
    int spec = table.table().spec().specId();
    long changed = written.inserted() + written.updated() + written.deleted() + written.removed();
    List<FileScanTask> rewritten =
        CompactionPlan.rewrites(
            files.stream()
                .filter(task -> task.spec().specId() == spec)
                .filter(task -> task.file().dataSequenceNumber() <= former.sequenceNumber())
                .toList(),
            fileBytes(table),
            Math.max(LEAST_BUDGET_ROWS, ROWS_FOR_EACH_CHANGED * changed));
    Set<FileScanTask> going = new HashSet<>(rewritten);
    List<FileScanTask> overlaid =
        files.stream()
            .filter(task -> !going.contains(task) && CompactionPlan.hasCrowdedDeletes(task))
            .toList();
    if (!rewritten.isEmpty() || !overlaid.isEmpty()) {
      compact(table, files.stream().filter(going::contains).toList(), overlaid);
    }
  }

  static long fileBytes(LakeTable table) {
    return PropertyUtil.propertyAsLong(
        table.properties(), TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, Storage.USUAL_FILE_BYTES);
  }

  /** Spares most tables the listing of their files. */
  private static boolean isTidy(Snapshot snapshot) {
    return total(snapshot, SnapshotSummary.TOTAL_DELETE_FILES_PROP) == 0
        && total(snapshot, SnapshotSummary.TOTAL_DATA_FILES_PROP) < CompactionPlan.CROWD;
  }

  private static long total(Snapshot snapshot, String key) {
    return snapshot.summary() == null ? 0 : PropertyUtil.propertyAsLong(snapshot.summary(), key, 0);
  }

  /**
   * @param rewritten the files whose live rows go into new files
   * @param overlaid the files that stay, and whose delete files become one
   */
  void compact(LakeTable table, List<FileScanTask> rewritten, List<FileScanTask> overlaid) {
    Storage storage = session.storage();
    TableEdit edit = stage.edit(table.name());
    List<DataFile> data =
        rewritten.isEmpty()
            ? List.of()
            : storage.writeData(
                storage.scan(table, rewritten).columnsOnly(session.dialect()),
                edit,
                RowOrder.PREFERRED);
    List<DeleteFile> deletes =
        overlaid.isEmpty() ? List.of() : storage.mergeDeletes(storage.scan(table, overlaid), edit);
    edit.compact(
        new FileChanges(
            data,
            deletes,
            rewritten.stream().map(FileScanTask::file).toList(),
            Stream.concat(rewritten.stream(), overlaid.stream())
                .flatMap(task -> CompactionPlan.ownDeletes(task).stream())
                .toList(),
            0));
    edit.apply();
  }
}
