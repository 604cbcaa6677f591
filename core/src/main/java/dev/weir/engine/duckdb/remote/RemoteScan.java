package dev.weir.engine.duckdb.remote;

import dev.weir.lake.LakeTable;
import dev.weir.lake.store.LocalCopies;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Some files of a table, to be read as one relation: its columns, then {@code file_index} and
 * {@code file_row_number}, without the deleted rows.
 */
public record RemoteScan(
    LakeTable table, List<FileScanTask> files, List<Field> fields, Reader reader) {
  static final String FILE = "file_index";
  static final String POSITION = "file_row_number";

  /**
   * A column of the relation, with its name and its type in SQL.
   *
   * @param declared the type that readers cast it to
   */
  public record Field(NestedField column, String alias, String type, String declared) {}

  /** Makes the SQL over local files. A file's index is its place in the list that it is given. */
  public interface Reader {
    String rows(List<FileScanTask> files, LocalCopies copies);

    /** The same with another relation in the place of the data files. */
    String rows(String data, List<FileScanTask> files, LocalCopies copies);
  }

  List<Integer> allIndexes() {
    return IntStream.range(0, files.size()).boxed().toList();
  }

  List<FileScanTask> tasks(List<Integer> indexes) {
    return indexes.stream().map(files::get).toList();
  }

  /** The data files and the delete files. */
  static List<ContentFile<?>> contents(List<FileScanTask> tasks) {
    List<ContentFile<?>> all = new ArrayList<>(deletes(tasks));
    tasks.forEach(task -> all.add(task.file()));
    return all;
  }

  /** The delete files of some data files. */
  public static List<ContentFile<?>> deletes(List<FileScanTask> tasks) {
    return tasks.stream().<ContentFile<?>>flatMap(task -> task.deletes().stream()).toList();
  }

  /** The rows of some of the files, each under its index among all. */
  String rows(List<Integer> indexes, LocalCopies copies) {
    return renumbered(reader.rows(tasks(indexes), copies), indexes);
  }

  /** The same for a statement that only counts rows, which needs no data file. */
  String places(List<Integer> indexes, LocalCopies deletes) {
    List<FileScanTask> tasks = tasks(indexes);
    String counts =
        IntStream.range(0, tasks.size())
            .mapToObj(index -> "(" + index + ", " + tasks.get(index).file().recordCount() + ")")
            .collect(Collectors.joining(", "));
    String data =
        "(select %s, cast(number as bigint) as %s, %s from (values %s) as files(number, size), range(size) as places(%s))"
            .formatted(each("error('not fetched')"), FILE, POSITION, counts, POSITION);
    return renumbered(reader.rows(data, tasks, deletes), indexes);
  }

  /** The relation with no rows. */
  String nothing() {
    return "select %s, 0::bigint as %s, 0::bigint as %s limit 0"
        .formatted(each("null"), FILE, POSITION);
  }

  private String each(String value) {
    return fields.stream()
        .map(field -> "cast(%s as %s) as %s".formatted(value, field.type(), field.alias()))
        .collect(Collectors.joining(", "));
  }

  private String renumbered(String rows, List<Integer> indexes) {
    return indexes.size() == files.size()
        ? rows
        : "select * replace (cast(%s[%s + 1] as bigint) as %s) from (%s)"
            .formatted(indexes, FILE, FILE, rows);
  }
}
