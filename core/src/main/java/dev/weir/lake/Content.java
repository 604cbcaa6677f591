package dev.weir.lake;

import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.iceberg.Metadata;
import dev.weir.lake.iceberg.Summary;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.tree.TreeFiles;
import dev.weir.lake.warehouse.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.FileScanTask;
import org.jspecify.annotations.Nullable;

/**
 * A relation's metadata, not parsed until it is needed.
 *
 * @param file the metadata file that it comes from; null for a relation that has none yet
 * @param modified whether it differs from that file
 * @param files asked for only of a table
 * @param written the same files without their sequence numbers, if one edit has just written them
 *     all
 */
record Content(
    Warehouse warehouse,
    Kind kind,
    @Nullable String file,
    boolean modified,
    Supplier<Metadata> metadata,
    Supplier<Summary> summary,
    Supplier<List<FileScanTask>> files,
    Optional<List<FileScanTask>> written) {

  Content(
      Warehouse warehouse,
      Kind kind,
      @Nullable String file,
      boolean modified,
      Supplier<Metadata> metadata,
      Supplier<Summary> summary) {
    this(
        warehouse,
        kind,
        file,
        modified,
        metadata,
        summary,
        new Lazy<>(() -> TableFiles.of(warehouse, (TableState) metadata.get())),
        Optional.empty());
  }

  /** What a file holds. With a summary that a lake commit recorded, the file may stay unread. */
  static Content stored(Warehouse warehouse, Kind kind, String file, @Nullable Summary recorded) {
    Lazy<Metadata> metadata = new Lazy<>(() -> new TreeFiles(warehouse).read(kind, file));
    return new Content(
        warehouse,
        kind,
        file,
        false,
        metadata,
        new Lazy<>(() -> recorded != null ? recorded : metadata.get().summary()));
  }

  /** Metadata that was changed in memory, starting from a file or from nothing. */
  static Content changed(Warehouse warehouse, @Nullable String file, Metadata metadata) {
    return new Content(
        warehouse, metadata.kind(), file, true, () -> metadata, new Lazy<>(metadata::summary));
  }

  Content withWritten(List<FileScanTask> all) {
    return new Content(warehouse, kind, file, modified, metadata, summary, files, Optional.of(all));
  }

  String dataVersion() {
    return summary.get().dataVersion();
  }
}
