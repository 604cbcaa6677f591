package dev.weir.load.read;

import static dev.weir.load.rows.DeliveredNames.fold;
import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.LINE;
import static dev.weir.load.rows.RawTable.RECORD;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.rows.RawTable;
import dev.weir.load.source.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.parquet.format.FileMetaData;
import org.jspecify.annotations.Nullable;

/** Reads Parquet files into the raw table. A row's line is its number in the file. */
final class ParquetReader {
  /** What the engine adds to a scan, unless the file has a column of that name. */
  private static final List<String> ENGINE_COLUMNS = List.of("file_index", "file_row_number");

  /** What the engine says of a map with no values, and of a variant without {@code value}. */
  private static final List<String> MENDABLE =
      List.of("MAP_KEY_VALUE requires two children", "the Variant column must have");

  private final Session session;
  private final RawTable raw;
  private final Map<String, Footer> footers = new HashMap<>();
  private final Map<String, List<Column>> columnsBySchema = new HashMap<>();

  /**
   * @param doubtful whether it has a type or an encoding for which it may need a {@link
   *     ParquetCopy}
   */
  private record Footer(String schema, long rows, boolean doubtful) {}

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

  Header header(Content content, Scratch scratch) {
    try {
      ParquetCopy copy = isDoubtful(content.path()) ? copy(content, scratch) : null;
      Path path = copy == null ? content.path() : copy.path();
      Footer footer = footer(path);
      List<Column> columns =
          columnsBySchema.computeIfAbsent(
              footer.schema(), schema -> session.describe("from " + scan(List.of(path))));
      JulianColumns julian = JulianColumns.of(verified(content));
      return new Header.Parquet(content, columns, footer.rows(), copy, julian);
    } catch (SqlException failure) {
      throw blame(content, failure);
    }
  }

  /** Throws {@link BadFileException}. */
  static FileMetaData verified(Content content) {
    try {
      return ParquetFile.verified(content.path());
    } catch (IOException | RuntimeException failure) {
      throw damaged(content, failure.getMessage() + ".");
    }
  }

  private boolean isDoubtful(Path path) {
    try {
      return footer(path).doubtful();
    } catch (SqlException failure) {
      if (MENDABLE.stream().anyMatch(failure.problem().message()::contains)) {
        return true;
      }
      throw failure;
    }
  }

  private static @Nullable ParquetCopy copy(Content content, Scratch scratch) {
    try {
      return ParquetCopy.of(content.path(), scratch).orElse(null);
    } catch (WeirException failure) {
      throw failure;
    } catch (ParquetVariants.ForeignTypeException failure) {
      throw damaged(content, String.valueOf(failure.getMessage()));
    } catch (IOException | RuntimeException failure) {
      throw damaged(content, "its pages are damaged (" + failure + ").");
    }
  }

  private Footer footer(Path path) {
    Footer known = footers.get(path.toAbsolutePath().toString());
    return known != null ? known : readFooters(List.of(path)).get(0);
  }

  /** Reads files that have the same columns. */
  void read(List<FilePart> parts, BiConsumer<FilePart, BadFileException> faults) {
    try {
      FolderValues.insert(raw, parts, query(parts, "null"));
    } catch (SqlException failure) {
      if (parts.size() == 1) {
        faults.accept(parts.get(0), blame(parts.get(0).content(), failure));
      } else {
        read(parts.subList(0, parts.size() / 2), faults);
        read(parts.subList(parts.size() / 2, parts.size()), faults);
      }
    }
  }

  /** Reads files that have the same columns, with each row as JSON for its record. */
  void readExactly(List<FilePart> parts) {
    String record = raw.sql().record(header(parts.get(0)).columns);
    FolderValues.insert(raw, parts, query(parts, record));
  }

  private String query(List<FilePart> parts, String record) {
    List<Column> columns = header(parts.get(0)).columns;
    StringBuilder values =
        new StringBuilder(record + " as " + RECORD + ", null::varchar as " + RawTable.REASON);
    for (int index = 0; index < columns.size(); index++) {
      Field field = field(columns.get(index), header(parts.get(0)));
      values.append(", ").append(field.into(raw, parts.get(0).slots().get(index)));
    }
    if (columns.stream().noneMatch(column -> ENGINE_COLUMNS.contains(fold(column.name())))) {
      return select(parts, FilePart.deliveryOf(parts), "file_row_number + 1", values);
    }
    return parts.stream()
        .map(part -> select(List.of(part), "" + part.delivery(), "row_number() over ()", values))
        .collect(Collectors.joining(" union all "));
  }

  /** A table has no type for shapes or variants. The file keeps a shape as well-known binary. */
  private static Field field(Column column, Header.Parquet header) {
    ParquetCopy copy = header.copy;
    String value =
        header.julian.gregorian(column.name(), Sql.identifier(column.name()), column.type());
    if (column.type().matches("(?s)GEOMETRY(\\(.*\\))?")) {
      return Field.typed(column.name(), "st_aswkb(" + value + ")", "BLOB");
    }
    if (copy != null && copy.timesAsText().contains(column.name())) {
      return Field.checked(column.name(), value, "TIMESTAMP");
    }
    return Field.typed(
        column.name(), value, column.type().equals("VARIANT") ? "JSON" : column.type());
  }

  private static String select(
      List<FilePart> parts, String delivery, String line, CharSequence values) {
    String scan = scan(parts.stream().map(ParquetReader::path).toList());
    return "select %s as %s, %s as %s, %s from %s"
        .formatted(delivery, DELIVERY, line, LINE, values, scan);
  }

  private static Header.Parquet header(FilePart part) {
    return (Header.Parquet) part.header();
  }

  private static Path path(FilePart part) {
    ParquetCopy copy = header(part).copy;
    return copy == null ? part.content().path() : copy.path();
  }

  private static String scan(List<Path> paths) {
    return "read_parquet(" + FilePart.paths(paths) + ", hive_partitioning = false)";
  }

  /** Some writers leave the footer's own count of rows at zero. */
  private List<Footer> readFooters(List<Path> paths) {
    String query =
        """
        select file_name, schema, coalesce(counted, 0)::bigint, (rare or split) is true from (
          select file_name, list(
            (name, type, type_length, repetition_type, num_children, converted_type, scale,
             precision, logical_type) order by column_id)::varchar as schema,
            bool_or(type = 'INT96' or name = 'typed_value') as rare
          from parquet_schema(%1$s) group by file_name)
        left join (
          select file_name, sum(row_group_num_rows) filter (column_id = 0) as counted,
            bool_or(type = 'FIXED_LEN_BYTE_ARRAY' and contains(encodings, 'BYTE_STREAM_SPLIT')) as split
          from parquet_metadata(%1$s) group by file_name) using (file_name)"""
            .formatted(FilePart.paths(paths));
    return session.list(
        query,
        row -> {
          Footer footer = new Footer(row.text(1), row.number(2), row.flag(3));
          footers.put(row.text(0), footer);
          return footer;
        });
  }

  /** Throws if the machine is at fault, since a sound file must not be offered for rejection. */
  private static BadFileException blame(Content content, SqlException failure) {
    if (failure.liesWithMachine()) {
      throw failure.telling(failure.problem().at(Location.of(content.file().name())));
    }
    return damaged(content, failure.problem().message());
  }

  static BadFileException damaged(Content content, String cause) {
    return new BadFileException(
        ErrorCode.UNREADABLE_FILE,
        Location.of(content.file().name()),
        "The file cannot be read as Parquet: " + cause,
        "If it is still being written, run again later; if not, have it sent again, with common encodings and types.");
  }
}
