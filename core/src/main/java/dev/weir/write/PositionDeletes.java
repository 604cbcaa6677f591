package dev.weir.write;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.store.LocalCopies;
import dev.weir.lake.warehouse.DataFolder;
import dev.weir.lake.warehouse.Fetcher;
import dev.weir.lake.warehouse.Locations;
import dev.weir.lake.warehouse.Warehouse;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Writes position delete files anew, since they name their data files by path. */
public final class PositionDeletes {
  private static final int PATH = MetadataColumns.DELETE_FILE_PATH.fieldId();
  private static final int POSITION = MetadataColumns.DELETE_FILE_POS.fieldId();

  private PositionDeletes() {}

  /** Does work with a relation of a delete file's {@code file_path} and {@code pos}. */
  public static <T> T reading(Warehouse warehouse, DeleteFile file, Function<String, T> work) {
    try (LocalCopies copies = new Fetcher(warehouse).pass(List.of(file))) {
      return work.apply(
          "read_parquet([{filename: %s}], hive_partitioning = false)"
              .formatted(Sql.literal(Locations.path(copies.of(file.location())).toString())));
    }
  }

  /**
   * Writes a delete file's successor, for the same partition.
   *
   * @param folder where it goes
   * @param places a query of {@code file_path} and {@code pos}
   * @return empty if the query has no rows
   */
  public static Optional<DeleteFile> rewrite(
      Session session, PartitionSpec spec, DataFolder folder, DeleteFile old, String places) {
    record Extent(long rows, @Nullable String first, @Nullable String last) {}
    Extent extent =
        session
            .list(
                "select count(*), min(file_path), max(file_path) from " + Sql.enclosed(places),
                row -> new Extent(row.number(0), row.textOrNull(1), row.textOrNull(2)))
            .get(0);
    if (extent.first() == null || extent.last() == null) {
      return Optional.empty();
    }
    Path file = folder.directory().resolve(UUID.randomUUID() + "-deletes.parquet");
    session.execute(
        """
        copy (select file_path, cast(pos as bigint) as pos from %s order by 1, 2) to %s
        (format parquet, write_bloom_filter false, field_ids {file_path: %s, pos: %s})"""
            .formatted(Sql.enclosed(places), Sql.literal(file.toString()), PATH, POSITION));
    FileMetadata.Builder builder =
        FileMetadata.deleteFileBuilder(spec)
            .ofPositionDeletes()
            .withPath(folder.locationOf(file))
            .withFormat(FileFormat.PARQUET)
            .withFileSizeInBytes(Storage.get("measure", file, () -> Files.size(file)))
            .withPartition(old.partition())
            .withMetrics(
                new Metrics(
                    extent.rows(),
                    null,
                    null,
                    null,
                    null,
                    bound(extent.first()),
                    bound(extent.last())));
    if (extent.first().equals(extent.last())) {
      builder.withReferencedDataFile(extent.first());
    }
    folder.store(List.of(file));
    return Optional.of(builder.build());
  }

  private static Map<Integer, ByteBuffer> bound(String location) {
    return Map.of(PATH, Conversions.toByteBuffer(Types.StringType.get(), location));
  }
}
