package dev.weir.engine;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
  public String columnsOnly(SqlDialect dialect) {
    return "select %s from (%s)".formatted(dialect.allBut(List.of(FILE, POSITION)), query);
  }

  /** The files that the others do not have with the very same deletes. */
  public static List<FileScanTask> without(List<FileScanTask> files, List<FileScanTask> others) {
    Function<FileScanTask, Set<String>> identity =
        task ->
            Stream.concat(Stream.of(task.file()), task.deletes().stream())
                .map(file -> file.location())
                .collect(Collectors.toSet());
    Set<Set<String>> kept = others.stream().map(identity).collect(Collectors.toSet());
    return files.stream().filter(task -> !kept.contains(identity.apply(task))).toList();
  }
}
