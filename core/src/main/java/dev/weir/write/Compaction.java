package dev.weir.write;

import dev.weir.engine.Session;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Stage;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;

/**
 * All the compaction that is worth doing to one table. It keeps the rows and the data version.
 *
 * @param rewritten the files whose live rows go into new files
 * @param overlaid the files that stay, and whose delete files become one
 */
public record Compaction(
    LakeTable table, List<FileScanTask> rewritten, List<FileScanTask> overlaid) {
  /** Empty if there is nothing to gain, as for a table that was written in one go. */
  public static Optional<Compaction> of(LakeTable table) {
    Snapshot current = table.table().currentSnapshot();
    if (current == null || current.parentId() == null) {
      return Optional.empty();
    }
    int spec = table.table().spec().specId();
    List<FileScanTask> files =
        table.files().stream().filter(task -> task.spec().specId() == spec).toList();
    Set<FileScanTask> going =
        new HashSet<>(CompactionPlan.thorough(files, Compactor.fileBytes(table)));
    List<FileScanTask> overlaid =
        files.stream()
            .filter(task -> !going.contains(task) && task.deletes().size() > 1)
            .filter(task -> CompactionPlan.ownDeletes(task).size() == task.deletes().size())
            .toList();
    return going.isEmpty() && overlaid.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Compaction(table, files.stream().filter(going::contains).toList(), overlaid));
  }

  /** The data and delete files that it replaces. */
  public long files() {
    return rewritten.size()
        + Stream.concat(rewritten.stream(), overlaid.stream())
            .mapToLong(task -> CompactionPlan.ownDeletes(task).size())
            .sum();
  }

  public void apply(Session session, Stage stage) {
    // A scan of the whole table refuses what the engine would read wrongly.
    session.storage().scan(table);
    new Compactor(session, stage).compact(table, rewritten, overlaid);
  }
}
