package dev.weir.write;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.engine.Column;
import java.util.List;
import java.util.Optional;

/** Finds columns by name, whatever its case. */
public final class ColumnNames {
  private ColumnNames() {}

  public static List<String> of(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  /** The name as it is spelt among some others. */
  public static Optional<String> find(String name, List<String> names) {
    return names.contains(name)
        ? Optional.of(name)
        : names.stream().filter(name::equalsIgnoreCase).findFirst();
  }

  public static Optional<Column> findColumn(String name, List<Column> columns) {
    List<String> names = of(columns);
    return find(name, names).map(found -> columns.get(names.indexOf(found)));
  }

  /**
   * @param owner what has the columns, as a sentence would begin with it
   */
  public static Column require(String name, List<Column> columns, String owner) {
    return findColumn(name, columns)
        .orElseThrow(
            () ->
                Problem.of(ErrorCode.INVALID_CONFIG, "%s has no column '%s'.", owner, name)
                    .withHint("Its columns are " + String.join(", ", of(columns)) + ".")
                    .suggesting(name, of(columns))
                    .toException());
  }
}
