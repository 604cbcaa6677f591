package dev.weir.engine.duckdb;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.StoredRows;
import dev.weir.engine.duckdb.remote.RemoteScan;
import dev.weir.engine.duckdb.remote.RemoteScans;
import dev.weir.engine.types.DuckType;
import dev.weir.engine.types.TypeMapping;
import dev.weir.lake.LakeTable;
import dev.weir.lake.store.LocalCopies;
import dev.weir.lake.warehouse.Locations;
import dev.weir.lake.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types.NestedField;

/** The SQL that reads one state of an Iceberg table: by field id, without its deleted rows. */
final class TableScan {
  /** The columns of a position delete file. */
  static final List<NestedField> DELETE_FIELDS =
      List.of(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS);

  /** A row's place is one number: its file's index, shifted past any position in a file. */
  private static final int POSITION_BITS = 40;

  private final RemoteScans scans;
  private final LakeTable table;
  private final List<FileScanTask> files;

  TableScan(RemoteScans scans, LakeTable table) {
    this(scans, table, plan(table));
  }

  /** The query for a table's columns. */
  static String rowsOf(RemoteScans scans, LakeTable table) {
    return new TableScan(scans, table, readable(table, table.filesToRead())).rows();
  }

  /** A scan of some of the table's files. */
  TableScan(RemoteScans scans, LakeTable table, List<FileScanTask> files) {
    this.scans = scans;
    this.table = table;
    this.files = files;
  }

  /** A table's files, oldest first. */
  static List<FileScanTask> plan(LakeTable table) {
    return readable(table, table.files());
  }

  /** Refuses files of a table that the engine would read wrongly. */
  static List<FileScanTask> readable(LakeTable table, List<FileScanTask> files) {
    if (table.properties().containsKey(TableProperties.DEFAULT_NAME_MAPPING)) {
      // DuckDB would read every column of such a file as null.
      throw unsupported("imported files without field ids (a name mapping)");
    }
    for (FileScanTask task : files) {
      requireReadable(task.file());
      task.deletes().forEach(TableScan::requireReadable);
    }
    return files;
  }

  /** The query for the table's columns. */
  String rows() {
    return select(table.schema().columns(), List.of());
  }

  /** The query for one of them. */
  String rows(NestedField field) {
    return select(List.of(field), List.of());
  }

  /** The table's columns, and where each row lies. */
  StoredRows rowsWithPlaces() {
    String file = files.isEmpty() ? "0" : "cast(data.file_index as bigint)";
    String position = files.isEmpty() ? "0" : "data.file_row_number";
    return new StoredRows(
        select(
            table.schema().columns(),
            List.of(file + " as " + StoredRows.FILE, position + " as " + StoredRows.POSITION)),
        files);
  }

  /** The rows that another scan of the table lacks, going by where they lie and not by value. */
  String rowsNotIn(TableScan other) {
    Map<String, FileScanTask> others = new HashMap<>();
    other.files.forEach(task -> others.put(task.file().location(), task));
    List<FileScanTask> own = new ArrayList<>();
    List<FileScanTask> fuller = new ArrayList<>();
    List<FileScanTask> thinned = new ArrayList<>();
    for (FileScanTask task : files) {
      FileScanTask same = others.get(task.file().location());
      if (same == null) {
        own.add(task);
      } else if (!deletesOf(List.of(task)).containsAll(deletesOf(List.of(same)))) {
        fuller.add(task);
        thinned.add(same);
      }
    }
    String rows = new TableScan(scans, table, own).rows();
    if (fuller.isEmpty()) {
      return rows;
    }
    String place = place(StoredRows.FILE, StoredRows.POSITION);
    // The test of the position alone reaches the scan, which then decodes few other rows.
    String lost =
        "(from (%1$s) where %4$s in (select %4$s from (%3$s)) and %2$s in (select %2$s from (%3$s)))"
            .formatted(
                new TableScan(scans, table, fuller).rowsWithPlaces().query(),
                place,
                deletedPlaces(scans, table.warehouse(), thinned),
                StoredRows.POSITION);
    return "(%s) union all (%s)"
        .formatted(rows, new StoredRows(lost, fuller).columnsOnly(new DuckDbDialect()));
  }

  /** Whether any data file is in both scans. */
  boolean overlaps(TableScan other) {
    Set<String> locations = new HashSet<>();
    files.forEach(task -> locations.add(task.file().location()));
    return other.files.stream().anyMatch(task -> locations.contains(task.file().location()));
  }

  /** Whether over half of the rows of each scan are in the other, as far as their files tell. */
  boolean isMostlyLike(TableScan earlier) {
    Set<String> locations = new HashSet<>();
    earlier.files.forEach(task -> locations.add(task.file().location()));
    long kept =
        liveRows(
            files.stream().filter(task -> locations.contains(task.file().location())).toList());
    return 2 * kept > Math.max(liveRows(files), liveRows(earlier.files));
  }

  private static long liveRows(List<FileScanTask> tasks) {
    return tasks.stream()
        .mapToLong(
            task ->
                task.file().recordCount()
                    - task.deletes().stream().mapToLong(DeleteFile::recordCount).sum())
        .sum();
  }

  private static Set<String> deletesOf(List<FileScanTask> tasks) {
    Set<String> deletes = new LinkedHashSet<>();
    tasks.forEach(task -> task.deletes().forEach(file -> deletes.add(file.location())));
    return deletes;
  }

  /** A list of files for {@code read_parquet}. In this form a path is never taken for a glob. */
  static String fileList(Collection<String> locations) {
    return locations.stream()
        .map(location -> "{filename: " + Sql.literal(Locations.path(location).toString()) + "}")
        .collect(Collectors.joining(", ", "[", "]"));
  }

  /** A relation of the data files' indexes and locations, for the chosen ones. */
  static String locations(List<FileScanTask> files, Predicate<FileScanTask> chosen) {
    List<String> rows = new ArrayList<>();
    for (int index = 0; index < files.size(); index++) {
      if (chosen.test(files.get(index))) {
        rows.add("(" + index + ", " + Sql.literal(files.get(index).file().location()) + ")");
      }
    }
    return "(values " + String.join(", ", rows) + ") as locations(file_number, location)";
  }

  private String select(List<NestedField> fields, List<String> extras) {
    Map<String, String> properties = table.properties();
    List<String> columns = new ArrayList<>();
    for (NestedField field : fields) {
      DuckType declared = TypeMapping.declared(field, properties);
      String value =
          files.isEmpty() || declared.equals(DuckType.Leaf.NULL)
              ? Casts.plain("null", DuckType.Leaf.NULL, declared)
              : Casts.plain("data." + alias(field), TypeMapping.plain(field), declared);
      columns.add(value + " as " + Sql.identifier(field.name()));
    }
    columns.addAll(extras);
    return "select " + String.join(", ", columns) + (files.isEmpty() ? " limit 0" : from(fields));
  }

  /**
   * A query of the places that the delete files of some data files name, of which there are any.
   */
  static String deletedPlaces(RemoteScans scans, Warehouse warehouse, List<FileScanTask> files) {
    return isLocal(files)
        ? deletedPlaces(files, LocalCopies.NONE)
        : "from "
            + scans.relation(
                warehouse, RemoteScan.deletes(files), copies -> deletedPlaces(files, copies));
  }

  private static String deletedPlaces(List<FileScanTask> files, LocalCopies copies) {
    return "select cast(file_number as bigint) as %s, %s as %s from %s join %s on %s = location"
        .formatted(
            StoredRows.FILE,
            alias(MetadataColumns.DELETE_FILE_POS),
            StoredRows.POSITION,
            read(deletesOf(files).stream().map(copies::of).toList(), DELETE_FIELDS),
            locations(files, task -> !task.deletes().isEmpty()),
            alias(MetadataColumns.DELETE_FILE_PATH));
  }

  private String from(List<NestedField> fields) {
    CopyReader reader = new CopyReader(table);
    return isLocal(files)
        ? from(reader.data(files, fields, LocalCopies.NONE), files, LocalCopies.NONE)
        : " from " + scans.relation(reader.scan(files)) + " as data";
  }

  private static boolean isLocal(List<FileScanTask> files) {
    return files.stream().allMatch(task -> Locations.isLocal(task.file().location()))
        && deletesOf(files).stream().allMatch(Locations::isLocal);
  }

  /** The clauses that read a relation of some data files, without their deleted rows. */
  static String from(String data, List<FileScanTask> files, LocalCopies copies) {
    String from = " from " + data + " as data";
    if (files.stream().allMatch(task -> task.deletes().isEmpty())) {
      return from;
    }
    // DuckDB may turn an anti join around, and then no filter of a join above it reaches the files.
    return from
        + " where %s not in (select %s from (%s))"
            .formatted(
                place("cast(data.file_index as bigint)", "data.file_row_number"),
                place(StoredRows.FILE, StoredRows.POSITION),
                deletedPlaces(files, copies));
  }

  private static String place(String file, String position) {
    return file + " * " + (1L << POSITION_BITS) + " + " + position;
  }

  /** Reads files by field id. */
  static String read(Collection<String> locations, List<NestedField> fields) {
    return "read_parquet(%s, schema = %s, hive_partitioning = false)"
        .formatted(fileList(locations), fieldMap(fields, TableScan::alias));
  }

  private static String fieldMap(List<NestedField> fields, Function<NestedField, String> naming) {
    List<String> entries = new ArrayList<>();
    for (NestedField field : fields) {
      if (field.initialDefault() != null) {
        throw unsupported("a default value for column '" + field.name() + "'");
      }
      String children =
          field.type().isNestedType()
              ? ", children: " + fieldMap(field.type().asNestedType().fields(), NestedField::name)
              : "";
      entries.add(
          field.fieldId()
              + ": {name: "
              + Sql.literal(naming.apply(field))
              + ", type: "
              + Sql.literal(TypeMapping.plain(field).sql())
              + ", default_value: null"
              + children
              + "}");
    }
    return "map {" + String.join(", ", entries) + "}";
  }

  /** A column's own name could hide one of DuckDB's virtual columns, such as file_index. */
  static String alias(NestedField field) {
    return "field_" + field.fieldId();
  }

  private static void requireReadable(ContentFile<?> file) {
    if (file.content() == FileContent.EQUALITY_DELETES) {
      throw unsupported("equality deletes");
    }
    if (file instanceof DeleteFile && file.format() == FileFormat.PUFFIN) {
      throw unsupported("deletion vectors");
    }
    if (file.format() != FileFormat.PARQUET) {
      throw unsupported(file.format() + " files");
    }
  }

  private static RuntimeException unsupported(String feature) {
    return Problem.of(
            ErrorCode.NOT_SUPPORTED, "The table has %s, which Weir does not support.", feature)
        .withHint(
            "Copy it to a plain Parquet table of format version 2 with the engine that wrote it.")
        .toException();
  }
}
