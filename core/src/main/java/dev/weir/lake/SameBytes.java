package dev.weir.lake;

import dev.weir.lake.warehouse.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;

/** Finds out whether a rebuild only wrote again what the table already held. */
final class SameBytes {
  private static final List<String> TOTALS =
      List.of(
          SnapshotSummary.TOTAL_RECORDS_PROP,
          SnapshotSummary.TOTAL_FILE_SIZE_PROP,
          SnapshotSummary.TOTAL_DATA_FILES_PROP);

  private SameBytes() {}

  /** No file is read unless the shape, the number of rows and the total size all agree. */
  static boolean inBoth(Warehouse warehouse, TableMetadata old, TableMetadata rebuilt) {
    if (!Objects.equals(old.uuid(), rebuilt.uuid())
        || old.currentSchemaId() != rebuilt.currentSchemaId()
        || old.defaultSpecId() != rebuilt.defaultSpecId()
        || old.defaultSortOrderId() != rebuilt.defaultSortOrderId()
        || !old.properties().equals(rebuilt.properties())
        || !totals(old).equals(totals(rebuilt))
        || totals(old).isEmpty()) {
      return false;
    }
    try {
      List<String> before = files(old, warehouse.io());
      List<String> after = files(rebuilt, warehouse.io());
      for (int index = 0; index < before.size(); index++) {
        if (!warehouse.haveSameBytes(before.get(index), after.get(index))) {
          return false;
        }
      }
      return true;
    } catch (IOException | UncheckedIOException | NotFoundException damaged) {
      // A rebuild is how a table whose files were lost is mended.
      return false;
    }
  }

  /** Empty where the data files alone do not tell the rows. */
  private static List<String> totals(TableMetadata table) {
    Snapshot snapshot = table.currentSnapshot();
    if (snapshot == null
        || snapshot.summary() == null
        || !"0".equals(snapshot.summary().get(SnapshotSummary.TOTAL_DELETE_FILES_PROP))) {
      return List.of();
    }
    return TOTALS.stream().map(key -> snapshot.summary().getOrDefault(key, "")).toList();
  }

  private static List<String> files(TableMetadata table, FileIO io) throws IOException {
    List<DataFile> files = new ArrayList<>();
    for (ManifestFile manifest : table.currentSnapshot().dataManifests(io)) {
      try (ManifestReader<DataFile> reader = ManifestFiles.read(manifest, io, table.specsById())) {
        reader.forEach(files::add);
      }
    }
    return files.stream()
        .sorted(
            Comparator.comparingLong(DataFile::fileSizeInBytes)
                .thenComparing(file -> file.partition().toString()))
        .map(DataFile::location)
        .toList();
  }
}
