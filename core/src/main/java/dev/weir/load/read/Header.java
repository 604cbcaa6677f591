package dev.weir.load.read;

import dev.weir.base.ErrorCode;
import dev.weir.engine.Column;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.load.source.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns of a file, and what is needed to read its rows. */
public abstract sealed class Header {
  private static final int MAX_COLUMNS = 5_000;

  private final List<String> names;

  private Header(Content content, long line, List<String> names) {
    this.names = names;
    if (names.size() > MAX_COLUMNS) {
      throw new BadFileException(
          ErrorCode.LIMIT_EXCEEDED,
          Lines.place(content, line),
          "The file has " + names.size() + " columns, and the limit is " + MAX_COLUMNS + ".",
          "See that its lines end in line breaks, or split it.");
    }
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(DeliveredNames.fold(name)) || DeliveredNames.isReserved(name)) {
        throw new BadFileException(
            ErrorCode.INVALID_DATA,
            Lines.place(content, line),
            DeliveredNames.isReserved(name)
                ? "The column name '" + name + "' is kept for Weir's own use."
                : "Two columns are named '" + name + "', so it is unclear which is meant.",
            "Rename the column in the file.");
      }
    }
  }

  /** The names of the columns, in the file's order. No two match each other. */
  public List<String> names() {
    return names;
  }

  /** How many lines above the header were taken for a title. */
  public int titleLines() {
    return this instanceof Text text ? text.layout.titleLines() : 0;
  }

  /** Whether the columns are only the keys that these records happen to have. */
  public boolean mayLeaveKeysOut() {
    return false;
  }

  /** Whether some of the records lack a column's key. */
  public boolean isSparse(String name) {
    return false;
  }

  /** What is equal for the files that can be read in one scan. */
  abstract Object form();

  private static List<String> namesOf(List<Field> fields) {
    return fields.stream().map(field -> DeliveredNames.tidy(field.name())).toList();
  }

  static final class Keyed extends Header {
    final Parsed parsed;
    private final boolean isJson;
    private final Set<String> sparse;

    Keyed(Content content, Parsed parsed) {
      super(content, 0, namesOf(parsed.fields()));
      this.parsed = parsed;
      this.isJson = content.format().isText();
      this.sparse = parsed.sparse().stream().map(DeliveredNames::tidy).collect(Collectors.toSet());
    }

    @Override
    public boolean mayLeaveKeysOut() {
      return isJson;
    }

    @Override
    public boolean isSparse(String name) {
      return sparse.contains(name);
    }

    @Override
    Object form() {
      return List.of(parsed.rows(), parsed.fields());
    }
  }

  static final class Document extends Header {
    final Documents.Row row;

    Document(Content content, Documents.Row row) {
      super(content, 0, namesOf(row.fields()));
      this.row = row;
    }

    @Override
    public boolean mayLeaveKeysOut() {
      return true;
    }

    @Override
    Object form() {
      return row.columns();
    }
  }

  static final class Text extends Header {
    final TextLayout layout;

    Text(Content content, TextLayout layout) {
      super(
          content,
          layout.headerLine(),
          layout.names().stream().filter(name -> !name.isEmpty()).toList());
      this.layout = layout;
    }

    @Override
    Object form() {
      return layout;
    }
  }

  static final class Parquet extends Header {
    final List<Column> columns;
    final long rows;

    /** What is read in place of the file, if anything is. */
    final @Nullable ParquetCopy copy;

    final JulianColumns julian;

    Parquet(
        Content content,
        List<Column> columns,
        long rows,
        @Nullable ParquetCopy copy,
        JulianColumns julian) {
      super(
          content, 0, columns.stream().map(column -> DeliveredNames.tidy(column.name())).toList());
      this.columns = columns;
      this.rows = rows;
      this.copy = copy;
      this.julian = julian;
    }

    @Override
    Object form() {
      return copy == null ? List.of(columns, julian) : this;
    }
  }
}
