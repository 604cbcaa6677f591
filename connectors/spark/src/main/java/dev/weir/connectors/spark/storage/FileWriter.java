package dev.weir.connectors.spark.storage;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.connectors.spark.catalog.ScratchCatalog;
import dev.weir.engine.Session;
import dev.weir.engine.Storage;
import dev.weir.engine.types.DuckType;
import dev.weir.lake.TableEdit;
import dev.weir.lake.warehouse.Locations;
import dev.weir.lake.warehouse.Warehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Has Iceberg's own writer make files, by inserting into an empty scratch table of the right shape.
 * That table's one snapshot lists the files of the tasks that succeeded, and so none of a task that
 * ran twice or was lost.
 */
record FileWriter(Session session, Registrations registrations) {
  /** Position delete files are written as the data files of a table with these columns. */
  static final Schema DELETES =
      new Schema(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS);

  /**
   * Room for about as many values as DuckDB's writer allows. Iceberg's own 2 MiB outgrow the
   * processor's caches, and are mostly filled by keys that then do without a dictionary.
   */
  private static final String DICTIONARY_BYTES = Integer.toString(128 << 10);

  List<DataFile> writeData(String query, TableEdit edit) {
    Map<String, String> properties = new TreeMap<>(edit.table().properties());
    properties.keySet().removeIf(key -> !key.startsWith("write."));
    properties.putIfAbsent(
        TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, Long.toString(Storage.USUAL_FILE_BYTES));
    properties.putIfAbsent(TableProperties.PARQUET_DICT_SIZE_BYTES, DICTIONARY_BYTES);
    String select =
        edit.schema().columns().stream()
            .map(field -> stored(field, edit.table().properties()))
            .collect(Collectors.joining(", ", "select ", " from " + Sql.enclosed(query)));
    List<DataFile> files = new ArrayList<>();
    for (DataFile file :
        insert(select, edit, edit.schema(), edit.spec(), edit.table().sortOrder(), properties)) {
      DataFiles.Builder builder = TableReader.asData(file, edit.spec());
      if (!edit.spec().fields().isEmpty()) {
        builder.withPartition(file.partition());
      }
      files.add(builder.build());
    }
    return files;
  }

  /** A cast that changes nothing would take the place of the user's own in Spark's errors. */
  private String stored(NestedField field, Map<String, String> properties) {
    String name = session.dialect().identifier(field.name());
    DuckType inFiles = SparkTypes.asRead(field);
    return inFiles.equals(SparkTypes.asSeen(field, properties))
        ? name
        : session.dialect().cast(name, inFiles.sql());
  }

  /**
   * @param places a query of a data file's location and a position in it, with no pair twice
   */
  List<DeleteFile> writeDeletes(String places, List<FileScanTask> targets, TableEdit edit) {
    Map<String, FileScanTask> byLocation = new HashMap<>();
    targets.forEach(task -> byLocation.put(task.file().location(), task));
    List<DeleteFile> deletes = new ArrayList<>();
    for (DataFile file :
        insert(
            places,
            edit,
            DELETES,
            PartitionSpec.builderFor(DELETES)
                .identity(MetadataColumns.DELETE_FILE_PATH.name())
                .build(),
            SortOrder.builderFor(DELETES).asc(MetadataColumns.DELETE_FILE_POS.name()).build(),
            Map.of(
                TableProperties.WRITE_DISTRIBUTION_MODE,
                TableProperties.WRITE_DISTRIBUTION_MODE_HASH,
                TableProperties.DEFAULT_WRITE_METRICS_MODE,
                "full"))) {
      FileScanTask target =
          Objects.requireNonNull(
              byLocation.get(file.partition().get(0, CharSequence.class).toString()));
      edit.requireSourcesOf(target.spec());
      deletes.add(
          TableReader.asDeletes(file, target.spec())
              .withPartition(target.file().partition())
              .withReferencedDataFile(target.file().location())
              .build());
    }
    return deletes;
  }

  private List<DataFile> insert(
      String select,
      TableEdit edit,
      Schema schema,
      PartitionSpec spec,
      SortOrder order,
      Map<String, String> given) {
    String result = registrations.newFile();
    Map<String, String> properties = new TreeMap<>(given);
    properties.put(ScratchCatalog.RESULT_FILE, result);
    properties.put(TableProperties.WRITE_DATA_LOCATION, edit.newDataFolder().location());
    properties.put(TableProperties.DEFAULT_FILE_FORMAT, "parquet");
    properties.put(TableProperties.PARQUET_COMPRESSION, edit.compression().codec());
    String empty = registrations.of(registrations.empty(schema, spec, order, properties));
    session.execute(
        "insert into " + Registrations.name(session.dialect(), empty, "written") + " " + select);
    List<DataFile> files = dev.weir.lake.disk.Storage.get("read", result, () -> listedIn(result));
    files.forEach(file -> requireInSight(file.location(), edit.warehouse()));
    // A name begins with the number of its task, so this keeps the order of a sorted query.
    files.sort(
        Comparator.comparing((DataFile file) -> file.location().length())
            .thenComparing(DataFile::location));
    return files;
  }

  private List<DataFile> listedIn(String result) throws IOException {
    FileIO io = registrations.io();
    TableMetadata written = TableMetadataParser.read(io, result);
    List<DataFile> files = new ArrayList<>();
    for (ManifestFile manifest : written.currentSnapshot().dataManifests(io)) {
      try (ManifestReader<DataFile> entries =
          ManifestFiles.read(manifest, io, written.specsById())) {
        entries.forEach(files::add);
      }
    }
    files.removeIf(file -> file.recordCount() == 0);
    return files;
  }

  /** An executor that lacks a shared folder makes one of that path on its own disk. */
  static void requireInSight(String file, Warehouse warehouse) {
    if (Locations.isLocal(file) && !warehouse.exists(file)) {
      throw Problem.of(
              ErrorCode.STORAGE_ERROR, "Spark wrote %s to a disk that Weir does not see.", file)
          .withHint(
              "Mount the warehouse at the same path on each machine, or keep it in an object store.")
          .toException();
    }
  }
}
