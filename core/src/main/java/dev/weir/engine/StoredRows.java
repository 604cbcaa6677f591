package dev.weir.engine;

import java.util.List;
import org.apache.iceberg.FileScanTask;

/**
 * A table's live rows and the files that hold them.
 *
 * @param query gives the table's columns, then {@link #FILE} and {@link #POSITION}
 */
public record StoredRows(String query, List<FileScanTask> files) {
  /** The column with the index, in {@link #files}, of a row's data file. */
  public static final String FILE = "__weir_file";

  /** The column with a row's position in its data file. */
  public static final String POSITION = "__weir_position";

  public StoredRows {
    files = List.copyOf(files);
  }

  /** A query of the table's own columns. */
  public String columnsOnly() {
    return "select * exclude (%s, %s) from (%s)".formatted(FILE, POSITION, query);
  }

  /** A query of the table's own columns. */
  public String columnsOnly(SqlDialect dialect) {
    return "select %s from (%s)".formatted(dialect.allBut(List.of(FILE, POSITION)), query);
  }
}
