package dev.weir.load.read;

import static dev.weir.load.rows.ColumnNames.fold;
import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.LINE;
import static dev.weir.load.rows.RawTable.RECORD;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.rows.RawTable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Reads Parquet files into the raw table. A row's line is its number in the file. */
final class ParquetReader {
  /** What the engine adds to a scan, unless the file has a column of that name. */
  private static final List<String> ENGINE_COLUMNS = List.of("file_index", "file_row_number");

  private final Session session;
  private final RawTable raw;
  private final Map<String, Footer> footers = new HashMap<>();
  private final Map<String, List<Column>> columnsBySchema = new HashMap<>();

  /**
   * @param legacyTimes the names of the columns of the type INT96
   */
  private record Footer(String schema, long rows, List<String> legacyTimes) {}

  ParquetReader(Session session, RawTable raw) {
    this.session = session;
    this.raw = raw;
  }

  /** Reads many footers in one statement, which spares {@link #header} one for each file. */
  void prefetch(List<Content> contents) {
    try {
      readFooters(contents.stream().map(Content::path).toList());
    } catch (SqlException someFileIsDamaged) {
      footers.clear();
    }
  }

  Header header(Content content) {
    List<Path> path = List.of(content.path());
    String key = content.path().toAbsolutePath().toString();
    try {
      Footer footer = footers.containsKey(key) ? footers.get(key) : readFooters(path).get(0);
      List<Column> columns =
          columnsBySchema.computeIfAbsent(
              footer.schema(), schema -> session.describe("from " + scan(path)));
      return new Header.Parquet(content, columns, footer.rows());
    } catch (SqlException failure) {
      throw damaged(content, failure);
    }
  }

  /** Reads files that have the same columns. */
  void read(List<FilePart> parts, BiConsumer<FilePart, BadFileException> faults) {
    try {
      FolderValues.insert(raw, parts, query(parts, "null"));
    } catch (SqlException failure) {
      if (parts.size() == 1) {
        faults.accept(parts.get(0), damaged(parts.get(0).content(), failure));
      } else {
        read(parts.subList(0, parts.size() / 2), faults);
        read(parts.subList(parts.size() / 2, parts.size()), faults);
      }
    }
  }

  /** Reads files that have the same columns, with each row as JSON for its record. */
  void readExactly(List<FilePart> parts) {
    String record =
        columns(parts).stream()
            .map(column -> Sql.literal(column.name()) + ", " + Sql.identifier(column.name()))
            .collect(Collectors.joining(", ", "json_object(", ")::varchar"));
    FolderValues.insert(raw, parts, query(parts, record));
  }

  private String query(List<FilePart> parts, String record) {
    List<Column> columns = columns(parts);
    StringBuilder values =
        new StringBuilder(record + " as " + RECORD + ", null::varchar as " + RawTable.REASON);
    for (int index = 0; index < columns.size(); index++) {
      int slot = parts.get(0).slots().get(index);
      Column column = columns.get(index);
      String value = Sql.identifier(column.name());
      // A table has no type for shapes, and the file keeps them as well-known binary.
      boolean isShape = column.type().matches("(?s)GEOMETRY(\\(.*\\))?");
      raw.expect(slot, isShape ? "BLOB" : column.type());
      values
          .append(", ")
          .append(isShape ? "st_aswkb(" + value + ")" : unwrapped(parts, column, value));
      values.append(" as ").append(RawTable.slot(slot));
    }
    if (columns.stream().noneMatch(column -> ENGINE_COLUMNS.contains(fold(column.name())))) {
      return select(parts, FilePart.deliveryOf(parts), "file_row_number + 1", values);
    }
    return parts.stream()
        .map(part -> select(List.of(part), "" + part.delivery(), "row_number() over ()", values))
        .collect(Collectors.joining(" union all "));
  }

  /**
   * The engine takes the day of an INT96 as unsigned, and Spark writes a negative one for its last
   * five thousand years. Those come out before the first Julian day, off by 2^32 days modulo 2^64
   * microseconds.
   */
  private String unwrapped(List<FilePart> parts, Column column, String value) {
    boolean isLegacy =
        column.type().equals("TIMESTAMP")
            && parts.stream()
                .map(part -> footers.get(part.content().path().toAbsolutePath().toString()))
                .anyMatch(footer -> footer != null && footer.legacyTimes().contains(column.name()));
    return isLegacy
        ? ("case when epoch_us(%1$s) < -7e18 then make_timestamp((epoch_us(%1$s)::hugeint"
                + " - (1::hugeint << 32) * 86400000000 %% (1::hugeint << 64) + (1::hugeint << 64))::bigint)"
                + " else %1$s end")
            .formatted(value)
        : value;
  }

  private static String select(
      List<FilePart> parts, String delivery, String line, CharSequence values) {
    String scan = scan(parts.stream().map(part -> part.content().path()).toList());
    return "select %s as %s, %s as %s, %s from %s"
        .formatted(delivery, DELIVERY, line, LINE, values, scan);
  }

  private static List<Column> columns(List<FilePart> parts) {
    return ((Header.Parquet) parts.get(0).header()).columns;
  }

  private static String scan(List<Path> paths) {
    return "read_parquet(" + FilePart.paths(paths) + ", hive_partitioning = false)";
  }

  /** Some writers leave the footer's own count of rows at zero. */
  private List<Footer> readFooters(List<Path> paths) {
    String query =
        """
        select file_name, schema, coalesce(counted, 0)::bigint, coalesce(legacy, '')
        from (
          select file_name, list(
            (name, type, type_length, repetition_type, num_children, converted_type, scale,
             precision, logical_type) order by column_id)::varchar as schema,
            string_agg(name, chr(0)) filter (type = 'INT96') as legacy
          from parquet_schema(%1$s) group by file_name)
        left join (
          select file_name, sum(row_group_num_rows) as counted
          from parquet_metadata(%1$s) where column_id = 0 group by file_name) using (file_name)"""
            .formatted(FilePart.paths(paths));
    return session.list(
        query,
        row -> {
          Footer footer = new Footer(row.text(1), row.number(2), List.of(row.text(3).split("\0")));
          footers.put(row.text(0), footer);
          return footer;
        });
  }

  private static BadFileException damaged(Content content, SqlException failure) {
    return new BadFileException(
        ErrorCode.UNREADABLE_FILE,
        Location.of(content.file().name()),
        "The file cannot be read as Parquet: " + failure.problem().message(),
        "If it is still being written, run again later; if not, have it sent again, with common encodings and types.");
  }
}
