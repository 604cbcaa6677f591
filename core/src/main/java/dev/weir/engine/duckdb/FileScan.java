package dev.weir.engine.duckdb;

import dev.weir.base.Digest;
import dev.weir.base.Sql;
import dev.weir.engine.types.TypeMapping;
import dev.weir.lake.store.LocalCopies;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * The SQL that reads data files: each field under its {@link TableScan#alias}, then {@code
 * file_index} and {@code file_row_number}.
 *
 * <p>Iceberg's files are read by field id. But given ids, DuckDB takes any table for one row and
 * orders joins blindly. So the name of each file that Weir writes tells which schema it has, and
 * such files are read by the column names of that schema.
 */
final class FileScan {
  private static final String MARK = "-schema-";
  private static final int MARK_LENGTH = MARK.length() + 16 + ".parquet".length();

  /** A column of one of these names hides what DuckDB tells of a row's place. */
  private static final Set<String> VIRTUAL = Set.of("file_index", "file_row_number");

  private final LocalCopies copies;
  private final List<NestedField> fields;
  private final Map<String, Schema> readableByName = new HashMap<>();

  FileScan(Table table, List<NestedField> fields, LocalCopies copies) {
    this.copies = copies;
    this.fields = fields;
    for (Schema schema : table.schemas().values()) {
      if (isReadableByName(schema)) {
        readableByName.put(mark(schema) + ".parquet", schema);
      }
    }
  }

  /** What the name of a file with a schema ends in, before its extension. */
  static String mark(Schema schema) {
    List<String> columns = new ArrayList<>();
    schema
        .columns()
        .forEach(field -> columns.add(field.fieldId() + ":" + field.name() + ":" + field.type()));
    return MARK + Digest.of(columns).substring(0, 16);
  }

  /** A relation of some files, at least one, whose index is their place in the list. */
  String of(List<DataFile> files) {
    List<String> runs = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= files.size(); end++) {
      Schema schema = schemaOf(files.get(start));
      if (end == files.size() || !Objects.equals(schema, schemaOf(files.get(end)))) {
        int large = schema == null ? start : start + smallAtStart(files.subList(start, end));
        if (large > start) {
          runs.add(select(files.subList(start, large), start, schema));
        }
        runs.add(select(files.subList(large, end), large, schema));
        start = end;
      }
    }
    return "(" + String.join(" union all ", runs) + ")";
  }

  /** DuckDB takes all of a list's files to be like the first, so much smaller ones go apart. */
  private static int smallAtStart(List<DataFile> files) {
    long usual = files.stream().mapToLong(DataFile::recordCount).sum() / files.size();
    return (int) files.stream().takeWhile(file -> file.recordCount() * 4 < usual).count();
  }

  private @Nullable Schema schemaOf(DataFile file) {
    String location = file.location();
    return readableByName.get(location.substring(Math.max(0, location.length() - MARK_LENGTH)));
  }

  private boolean isReadableByName(Schema written) {
    for (NestedField field : fields) {
      NestedField held = written.asStruct().field(field.fieldId());
      if (field.initialDefault() != null
          || (held != null && held.type().isNestedType() && !held.type().equals(field.type()))) {
        return false;
      }
    }
    return written.columns().stream()
        .noneMatch(field -> VIRTUAL.contains(field.name().toLowerCase(Locale.ROOT)));
  }

  private String select(List<DataFile> files, int firstIndex, @Nullable Schema written) {
    List<String> columns = new ArrayList<>();
    for (NestedField field : fields) {
      String alias = TableScan.alias(field);
      columns.add(written == null ? alias : byName(field, written) + " as " + alias);
    }
    List<String> paths = files.stream().map(file -> copies.of(file.location())).toList();
    return "select %s, cast(file_index as bigint) + %d as file_index, file_row_number from %s"
        .formatted(
            String.join(", ", columns),
            firstIndex,
            written == null
                ? TableScan.read(paths, fields)
                : "read_parquet(%s, hive_partitioning = false) as file"
                    .formatted(TableScan.fileList(paths)));
  }

  private static String byName(NestedField field, Schema written) {
    NestedField held = written.asStruct().field(field.fieldId());
    return "cast(%s as %s)"
        .formatted(
            held == null ? "null" : "file." + Sql.identifier(held.name()),
            TypeMapping.plain(field).sql());
  }
}
