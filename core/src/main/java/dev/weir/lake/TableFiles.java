package dev.weir.lake;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.warehouse.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.iceberg.BaseFileScanTask;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.ResidualEvaluator;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;

/** Lists a table's files from its manifests. */
final class TableFiles {
  private TableFiles() {}

  /** Tasks for some data files of a table's present spec, from which no row has been deleted. */
  static List<FileScanTask> whole(TableMetadata table, List<DataFile> files) {
    String schema = SchemaParser.toJson(table.schema());
    String spec = PartitionSpecParser.toJson(table.spec());
    ResidualEvaluator everyRow = ResidualEvaluator.unpartitioned(Expressions.alwaysTrue());
    return files.stream()
        .<FileScanTask>map(
            file -> new BaseFileScanTask(file, new DeleteFile[0], schema, spec, everyRow))
        .toList();
  }

  static List<FileScanTask> of(Warehouse warehouse, TableState table) {
    Snapshot current = table.current().currentSnapshot();
    return current == null ? List.of() : of(warehouse, table, current);
  }

  static List<FileScanTask> of(Warehouse warehouse, TableState table, Snapshot snapshot) {
    TableScan scan = table.readOnly(table.location(), warehouse.io()).newScan();
    if (!snapshot.equals(table.current().currentSnapshot())) {
      scan = scan.useSnapshot(snapshot.snapshotId());
    }
    List<FileScanTask> files = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks =
        scan.includeColumnStats().planWith(MoreExecutors.newDirectExecutorService()).planFiles()) {
      tasks.forEach(files::add);
    } catch (IOException | UncheckedIOException | NotFoundException failure) {
      throw Problem.of(
              ErrorCode.STORAGE_ERROR,
              "Cannot list the files of %s: %s",
              table.location(),
              failure.getMessage())
          .toException(failure);
    }
    // Iceberg lists the newest files first; rows should come in the order they were written.
    files.sort(Comparator.comparing(task -> task.file().dataSequenceNumber()));
    return List.copyOf(files);
  }
}
