package dev.weir.engine.duckdb;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Storage;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.engine.StoredRows;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import dev.weir.engine.types.DuckType;
import dev.weir.engine.types.TypeMapping;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relation;
import dev.weir.lake.TableEdit;
import dev.weir.lake.warehouse.DataFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.SortDirection;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PropertyUtil;

/** Has DuckDB write Parquet files, and describes them as Iceberg's data and delete files. */
record ParquetWriter(Database database, LakeCatalog catalog, Link link) {
  /** What a bracket begins with if it holds a query, and not a window or a call's arguments. */
  private static final Set<String> QUERY_STARTS =
      Set.of("select", "from", "with", "values", "pivot", "unpivot", "(");

  private static final long SMALL_BYTES = 1 << 20;

  List<DataFile> writeData(String query, TableEdit edit, RowOrder order) {
    List<Token> tokens = Tokens.of(query);
    List<Relation> inputs = catalog.prepare(tokens, link);
    Map<String, String> properties = edit.table().properties();
    List<NestedField> fields = edit.schema().columns();
    List<String> values = new ArrayList<>();
    for (NestedField field : fields) {
      DuckType declared = TypeMapping.declared(field, properties);
      values.add(
          Casts.stored(field.name(), declared, TypeMapping.plain(field))
              + " as "
              + Sql.identifier(field.name()));
    }
    String select = "select " + String.join(", ", values) + " from " + Sql.enclosed(query);

    long targetBytes =
        PropertyUtil.propertyAsLong(
            properties, TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, Storage.USUAL_FILE_BYTES);
    String options = options(edit, fields) + dictionaryLimit(edit, inputs);
    String mark = FileScan.mark(edit.schema());
    String rolling =
        options + ", filename_pattern '{uuid}" + mark + "', file_size_bytes " + targetBytes;
    DataFolder folder = edit.newDataFolder();
    Path directory = folder.directory();
    PartitionKeys keys = new PartitionKeys(edit.spec(), edit.schema());
    if (keys.needsHashes()) {
      database.requireBucketHashes();
    }
    String partitioned = rolling + (keys.names().isEmpty() ? "" : partitionedBy(keys.names()));
    List<String> sorting = sorting(edit);
    List<WrittenFile> written;
    if (!sorting.isEmpty()) {
      // The option sorts each file, but only the query's order keeps the files' ranges apart.
      List<String> all = new ArrayList<>(keys.names());
      all.addAll(sorting);
      written =
          copy(
              keys.addTo(select) + " order by " + String.join(", ", all),
              directory,
              partitioned + ", order_by (" + String.join(", ", sorting) + ")");
    } else if (!keys.names().isEmpty()) {
      written = copyByPartition(keys.addTo(select), directory, partitioned);
    } else if (sorts(tokens) || (order == RowOrder.PREFERRED && bytes(inputs) < targetBytes)) {
      // DuckDB keeps the order of rows only when it writes them all to one file.
      written =
          copy(
              select,
              directory.resolve("data" + mark + ".parquet"),
              options + ", use_tmp_file false");
    } else {
      written = copy(select, directory, rolling);
    }
    List<DataFile> described =
        written.stream().map(file -> describe(file, folder, edit, keys)).toList();
    store(written, folder);
    return described;
  }

  List<DeleteFile> writeDeletes(String places, StoredRows stored, TableEdit edit) {
    catalog.prepare(Tokens.of(places), link);
    String select =
        "select location as file_path, %s as pos, file_number from %s join %s on %s = file_number"
            .formatted(
                StoredRows.POSITION,
                Sql.enclosed(places),
                TableScan.locations(stored.files(), task -> true),
                StoredRows.FILE);
    String options =
        options(edit, TableScan.DELETE_FIELDS)
            + partitionedBy(List.of("file_number"))
            + ", filename_pattern '{uuid}-deletes', order_by (pos)";
    List<DeleteFile> deletes = new ArrayList<>();
    DataFolder folder = edit.newDataFolder();
    List<WrittenFile> written = copy(select, folder.directory(), options);
    for (WrittenFile file : written) {
      FileScanTask target =
          stored
              .files()
              .get(Integer.parseInt(Objects.requireNonNull(file.keys().get("file_number"))));
      edit.requireSourcesOf(target.spec());
      deletes.add(
          FileMetadata.deleteFileBuilder(target.spec())
              .ofPositionDeletes()
              .withPath(folder.locationOf(Path.of(file.path())))
              .withFormat(FileFormat.PARQUET)
              .withFileSizeInBytes(file.bytes())
              .withPartition(target.file().partition())
              .withReferencedDataFile(target.file().location())
              .withMetrics(FileStatistics.ofDeletes(file, target.file().location()))
              .build());
    }
    store(written, folder);
    return deletes;
  }

  private static void store(List<WrittenFile> written, DataFolder folder) {
    folder.store(written.stream().map(file -> Path.of(file.path())).toList());
  }

  /**
   * The terms of the table's sort order. Files claim no order, so another writer's transforms are
   * left out.
   */
  private static List<String> sorting(TableEdit edit) {
    return edit.table().sortOrder().fields().stream()
        .map(
            field ->
                PartitionKeys.column(edit.schema(), field.sourceId())
                    + (field.direction() == SortDirection.DESC ? " desc" : " asc")
                    + (field.nullOrder() == NullOrder.NULLS_FIRST ? " nulls first" : " nulls last"))
        .toList();
  }

  /**
   * DuckDB holds back rows until the partitions that they fall in have twice the threshold each,
   * which for most tables is all of their rows. Row groups of 32,000 rows are read as fast as
   * larger ones. A sorted write keeps the usual number, since it begins a file at each flush.
   */
  private List<WrittenFile> copyByPartition(String select, Path target, String options) {
    link.execute("set session partitioned_write_flush_threshold = 16384");
    try {
      return copy(select, target, options);
    } finally {
      link.execute("reset session partitioned_write_flush_threshold");
    }
  }

  private List<WrittenFile> copy(String select, Path target, String options) {
    String statement =
        "copy (" + select + ") to " + Sql.literal(target.toString()) + " (" + options + ")";
    List<WrittenFile> files = new ArrayList<>();
    for (WrittenFile file : link.list(statement, WrittenFile::read)) {
      if (file.rows() > 0) {
        files.add(file);
        continue;
      }
      try {
        Files.delete(Path.of(file.path()));
      } catch (IOException failure) {
        throw Problem.of(ErrorCode.STORAGE_ERROR, "Cannot remove %s: %s", file.path(), failure)
            .toException(failure);
      }
    }
    files.sort(Comparator.comparing(file -> file.keys().toString()));
    return files;
  }

  private DataFile describe(
      WrittenFile file, DataFolder folder, TableEdit edit, PartitionKeys keys) {
    DataFiles.Builder builder =
        DataFiles.builder(edit.spec())
            .withPath(folder.locationOf(Path.of(file.path())))
            .withFormat(FileFormat.PARQUET)
            .withFileSizeInBytes(file.bytes())
            .withMetrics(FileStatistics.ofData(file, edit.schema()));
    if (!edit.spec().fields().isEmpty()) {
      builder.withPartition(keys.partition(file));
    }
    // Readers split only files larger than this, so the others are spared the round trip.
    if (file.bytes() > TableProperties.SPLIT_SIZE_DEFAULT) {
      builder.withSplitOffsets(
          link.list(
              """
              select min(least(dictionary_page_offset, data_page_offset)) from parquet_metadata(%s)
              group by row_group_id order by row_group_id"""
                  .formatted(TableScan.fileList(List.of(file.path()))),
              row -> row.getLong(1)));
    }
    return builder.build();
  }

  private String options(TableEdit edit, List<NestedField> fields) {
    // Bloom filters make a write a fifth slower, and cover only the columns with few values.
    return """
        format parquet, return_stats true, write_bloom_filter false,
        row_group_size_bytes %d, compression %s, field_ids {%s}"""
        .formatted(database.rowGroupBytes(), edit.compression().codec(), fieldIds(fields));
  }

  /**
   * For a full row group, giving up a dictionary sooner than DuckDB would saves a quarter of the
   * time and seldom costs any bytes. But each column of each file then takes the memory for so many
   * values at once, which slows the writing of small tables and of partitions.
   */
  private static String dictionaryLimit(TableEdit edit, List<Relation> inputs) {
    boolean mayBeLarge = inputs.isEmpty() || bytes(inputs) > SMALL_BYTES;
    return mayBeLarge && edit.spec().isUnpartitioned() ? ", dictionary_size_limit 8000" : "";
  }

  /** A folder named after a partition's value would fail for a long value, so there are none. */
  private static String partitionedBy(List<String> columns) {
    return ", partition_by (" + String.join(", ", columns) + "), hive_file_pattern false";
  }

  private static String fieldIds(List<NestedField> fields) {
    List<String> entries = new ArrayList<>();
    for (NestedField field : fields) {
      if (field.type().typeId() == Type.TypeID.FIXED) {
        throw Problem.of(
                ErrorCode.NOT_SUPPORTED,
                "Column '%s' has the Iceberg type %s, which Weir can read but not write.",
                field.name(),
                field.type())
            .toException();
      }
      String id = Integer.toString(field.fieldId());
      entries.add(
          Sql.literal(field.name())
              + ": "
              + (field.type().isNestedType()
                  ? "{__duckdb_field_id: "
                      + id
                      + ", "
                      + fieldIds(field.type().asNestedType().fields())
                      + "}"
                  : id));
    }
    return String.join(", ", entries);
  }

  /** Whether a query, or one inside it, has an ORDER BY. */
  private static boolean sorts(List<Token> tokens) {
    Deque<Boolean> inQuery = new ArrayDeque<>(List.of(true));
    for (int index = 0; index + 1 < tokens.size(); index++) {
      Token token = tokens.get(index);
      if (token.is("(")) {
        inQuery.push(QUERY_STARTS.contains(tokens.get(index + 1).folded()));
      } else if (token.is(")") && inQuery.size() > 1) {
        inQuery.pop();
      } else if (token.is("order") && tokens.get(index + 1).is("by") && inQuery.element()) {
        return true;
      }
    }
    return false;
  }

  private static long bytes(List<Relation> relations) {
    long total = 0;
    for (Relation relation : relations) {
      Snapshot snapshot =
          relation instanceof LakeTable table ? table.table().currentSnapshot() : null;
      if (snapshot != null) {
        total +=
            PropertyUtil.propertyAsLong(
                snapshot.summary(), SnapshotSummary.TOTAL_FILE_SIZE_PROP, 0);
      }
    }
    return total;
  }
}
