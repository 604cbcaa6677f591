package dev.weir.connectors.spark.storage;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.connectors.spark.sql.Binder;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.StoredRows;
import dev.weir.engine.types.DuckType;
import dev.weir.lake.LakeTable;
import dev.weir.lake.iceberg.MemoryTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** The SQL that reads a table, or some of its files, through Iceberg's own reader. */
public record TableReader(Registrations registrations, SqlDialect dialect)
    implements Binder.Tables {
  @Override
  public String name(LakeTable table, String last) {
    return Registrations.name(dialect, registrations.of(table), last);
  }

  @Override
  public Optional<String> query(LakeTable table, String name) {
    if (table.hasOtherFiles()) {
      return Optional.of(scan(table, table.files()).columnsOnly(dialect));
    }
    boolean plain =
        table.schema().columns().stream()
            .allMatch(
                field ->
                    SparkTypes.asSeen(field, table.properties()).equals(SparkTypes.asRead(field)));
    return plain
        ? Optional.empty()
        : Optional.of("select " + columns(table, NestedField::name) + " from " + name);
  }

  /** What can stand after FROM for a table that no catalog has. */
  public String relation(LakeTable table) {
    String file = registrations.sized(registrations.of(table), table, table.filesToRead());
    String name = Registrations.name(dialect, file, "rows");
    return query(table, name).map(Sql::enclosed).orElse(name);
  }

  /**
   * The rows of some files with their places. In the table that is registered for that, each file
   * is a partition with the file's index as its value, which the reader supplies at no cost and
   * prunes by. Its columns are named by id, so that none hides the reader's own {@code _pos}.
   */
  StoredRows scan(LakeTable table, List<FileScanTask> files) {
    SparkTypes.requireReadable(table);
    String file = registrations.of(table, files, () -> listing(table, files));
    return new StoredRows(
        "select %s, %s, _pos as %s from %s"
            .formatted(
                columns(table, TableReader::alias),
                StoredRows.FILE,
                StoredRows.POSITION,
                Registrations.name(dialect, file, "files")),
        files);
  }

  private TableMetadata listing(LakeTable table, List<FileScanTask> files) {
    List<NestedField> fields = new ArrayList<>();
    table
        .schema()
        .columns()
        .forEach(field -> fields.add(NestedField.from(field).withName(alias(field)).build()));
    int freeId = Registrations.metadata(table.table()).lastColumnId() + 1;
    fields.add(NestedField.optional(freeId, StoredRows.FILE, Types.LongType.get()));
    Schema schema = new Schema(fields);
    PartitionSpec spec = PartitionSpec.builderFor(schema).identity(StoredRows.FILE).build();
    if (table.properties().containsKey(TableProperties.DEFAULT_NAME_MAPPING)) {
      throw unsupported(table, "imported files without field ids");
    }
    MemoryTable listing = listing(schema, spec);
    RowDelta delta = listing.table().newRowDelta();
    Set<String> listed = new HashSet<>();
    for (int index = 0; index < files.size(); index++) {
      FileScanTask task = files.get(index);
      PartitionData partition = new PartitionData(spec.partitionType());
      partition.set(0, (long) index);
      delta.addRows(asData(task.file(), spec).withPartition(partition).build());
      for (DeleteFile deletes : task.deletes()) {
        // One snapshot takes a file once, and another writer's may delete from several data files.
        if (!listed.add(deletes.location())) {
          listing.commitSnapshot(delta, 0);
          delta = listing.table().newRowDelta();
          listed = new HashSet<>(Set.of(deletes.location()));
        }
        delta.addDeletes(
            positions(table, deletes, spec)
                .withPartition(partition)
                .withReferencedDataFile(task.file().location())
                .build());
      }
    }
    listing.commitSnapshot(delta, 0);
    return listing.current();
  }

  /** An expression for the location of the data file that holds one of some stored rows. */
  String location(StoredRows stored) {
    return "get(array(%s), cast(%s as int))".formatted(locations(stored), StoredRows.FILE);
  }

  /** The locations of some rows' data files, with commas between them. */
  String locations(StoredRows stored) {
    return stored.files().stream()
        .map(task -> dialect.literal(task.file().location()))
        .collect(Collectors.joining(", "));
  }

  /** A relation of the {@code file_path} and {@code pos} in the delete files of some data files. */
  String deletes(List<FileScanTask> files) {
    MemoryTable listing = listing(FileWriter.DELETES, PartitionSpec.unpartitioned());
    AppendFiles append = listing.table().newFastAppend();
    files.forEach(
        task ->
            task.deletes()
                .forEach(
                    file ->
                        append.appendFile(asData(file, PartitionSpec.unpartitioned()).build())));
    listing.commitSnapshot(append, 0);
    return Registrations.name(dialect, registrations.of(listing.current()), "files");
  }

  private MemoryTable listing(Schema schema, PartitionSpec spec) {
    return new MemoryTable(
        "files",
        registrations.empty(schema, spec, SortOrder.unsorted(), Map.of()),
        registrations.io());
  }

  /** The same file and statistics, to be placed in a partition of another spec. */
  static DataFiles.Builder asData(ContentFile<?> file, PartitionSpec spec) {
    return DataFiles.builder(spec)
        .withPath(file.location())
        .withFormat(file.format())
        .withFileSizeInBytes(file.fileSizeInBytes())
        .withSplitOffsets(file.splitOffsets())
        .withMetrics(metrics(file));
  }

  static FileMetadata.Builder asDeletes(ContentFile<?> file, PartitionSpec spec) {
    return FileMetadata.deleteFileBuilder(spec)
        .ofPositionDeletes()
        .withPath(file.location())
        .withFormat(file.format())
        .withFileSizeInBytes(file.fileSizeInBytes())
        .withMetrics(metrics(file));
  }

  private static FileMetadata.Builder positions(
      LakeTable table, DeleteFile file, PartitionSpec spec) {
    if (file.content() != FileContent.POSITION_DELETES || file.format() == FileFormat.PUFFIN) {
      throw unsupported(table, "equality deletes or deletion vectors");
    }
    return asDeletes(file, spec);
  }

  private static Metrics metrics(ContentFile<?> file) {
    return new Metrics(
        file.recordCount(),
        file.columnSizes(),
        file.valueCounts(),
        file.nullValueCounts(),
        file.nanValueCounts(),
        file.lowerBounds(),
        file.upperBounds());
  }

  private String columns(LakeTable table, Function<NestedField, String> source) {
    List<String> columns = new ArrayList<>();
    for (NestedField field : table.schema().columns()) {
      DuckType seen = SparkTypes.asSeen(field, table.properties());
      String value = dialect.identifier(source.apply(field));
      if (seen.equals(DuckType.Leaf.NULL)) {
        value = "null";
      } else if (!seen.equals(SparkTypes.asRead(field))) {
        value = dialect.cast(value, seen.sql());
      }
      columns.add(value + " as " + dialect.identifier(field.name()));
    }
    return String.join(", ", columns);
  }

  private static String alias(NestedField field) {
    return "field_" + field.fieldId();
  }

  private static WeirException unsupported(LakeTable table, String feature) {
    return Problem.of(
            ErrorCode.NOT_SUPPORTED, "Weir cannot change %s, which has %s.", table.name(), feature)
        .withHint("Copy it to a plain Parquet table of format version 2.")
        .toException();
  }
}
