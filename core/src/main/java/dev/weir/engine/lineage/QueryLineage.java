package dev.weir.engine.lineage;

import dev.weir.base.RelationName;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Where the columns and the rows of a query come from.
 *
 * @param columns in their order. One named {@link ColumnLineage#ANY} stands for those whose names
 *     cannot be told, as of a star over a table that is not loaded yet.
 * @param rows the columns that filter, join, group or sort its rows
 * @param relations those that it reads directly
 * @param unknown why it may read more than these, or have more that bears on its rows
 */
public record QueryLineage(
    List<ColumnLineage> columns,
    SortedSet<Edge> rows,
    SortedSet<RelationName> relations,
    @Nullable String unknown) {
  public QueryLineage {
    columns = List.copyOf(columns);
    rows = Collections.unmodifiableSortedSet(new TreeSet<>(rows));
    relations = Collections.unmodifiableSortedSet(new TreeSet<>(relations));
  }

  /** That of a query of which nothing is known. */
  public static QueryLineage unknown(String reason) {
    return new QueryLineage(
        List.of(ColumnLineage.unknown(ColumnLineage.ANY, reason)),
        new TreeSet<>(),
        new TreeSet<>(),
        reason);
  }

  public QueryLineage withColumns(List<ColumnLineage> others) {
    return new QueryLineage(others, rows, relations, unknown);
  }

  /** The same, with a reason why it may not be all, unless it has one. */
  public QueryLineage inDoubt(String reason) {
    return new QueryLineage(columns, rows, relations, unknown == null ? reason : unknown);
  }

  /** Empty if the query certainly gives no such column. */
  public Optional<ColumnLineage> column(String name) {
    return listed(name).or(() -> listed(ColumnLineage.ANY).map(any -> any.named(name)));
  }

  private Optional<ColumnLineage> listed(String name) {
    return columns.stream().filter(column -> column.name().equalsIgnoreCase(name)).findFirst();
  }
}
