package dev.weir.engine;

import dev.weir.base.Sql;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A column of a query or a relation.
 *
 * @param type as the engine writes it, such as {@code DECIMAL(12,2)}; it is valid in a cast
 */
public record Column(String name, String type) {
  /** A query that has some columns and no rows. */
  public static String withoutRows(List<Column> columns) {
    return columns.stream()
        .map(
            each ->
                "cast(null as %s) as %s"
                    .formatted(each.settled().type(), Sql.identifier(each.name())))
        .collect(Collectors.joining(", ", "select ", " limit 0"));
  }

  /** This column as DuckDB 1.x types it, where a bare {@code null} is an integer. */
  public Column settled() {
    return new Column(name, type.replaceAll("\"NULL\"(?! )", "INTEGER"));
  }
}
