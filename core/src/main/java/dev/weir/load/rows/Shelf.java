package dev.weir.load.rows;

import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.Storage.RowOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The raw rows that are kept on disk. They take no memory there, and are read back faster than the
 * engine reads what it has spilled.
 */
final class Shelf {
  /** Row numbers of a part begin at a multiple of this, far above those of rows in memory. */
  private static final long PART_ROWS = 1L << 40;

  /** The types whose every value comes back from a file as it went in. */
  private static final Set<String> KEPT_TYPES =
      Set.of(
          "VARCHAR",
          "JSON",
          "BLOB",
          "UUID",
          "BOOLEAN",
          "TINYINT",
          "SMALLINT",
          "INTEGER",
          "BIGINT",
          "FLOAT",
          "DOUBLE",
          "DECIMAL",
          "DATE",
          "TIME",
          "TIMESTAMP",
          "TIMESTAMP WITH TIME ZONE");

  private final Session session;
  private final List<Part> parts = new ArrayList<>();

  private record Part(String rows, Set<String> columns) {}

  Shelf(Session session) {
    this.session = session;
  }

  /**
   * Takes a query's rows, unless a type stands in the way.
   *
   * @param types of every column that the query may have
   */
  boolean take(String query, Map<String, String> types, RowOrder order) {
    if (!types.values().stream().allMatch(Shelf::isKept)) {
      return false;
    }
    List<String> columns = session.describe(query).stream().map(Column::name).toList();
    String file =
        session.setAside("select %s from (%s)".formatted(cast(columns, types), query), order);
    parts.add(
        new Part(
            "select %d + file_row_number as %s, * from %s"
                .formatted((parts.size() + 1) * PART_ROWS, RawTable.ROW, file),
            Set.copyOf(columns)));
    return true;
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  /** A query for each part, with its row numbers and all of some columns. */
  List<String> queries(Map<String, String> types) {
    return parts.stream().map(part -> query(part, types)).toList();
  }

  void delete(String condition, Map<String, String> types) {
    parts.replaceAll(
        part ->
            new Part(
                "from (%s) where (%s) is not true".formatted(query(part, types), condition),
                Set.copyOf(types.keySet())));
  }

  private static String query(Part part, Map<String, String> types) {
    StringBuilder query = new StringBuilder("select " + RawTable.ROW);
    types.forEach(
        (column, type) -> {
          String absent = column.equals(RawTable.DELETION) ? "false" : "null";
          query.append(
              ", cast(%s as %s) as %s"
                  .formatted(part.columns().contains(column) ? column : absent, type, column));
        });
    return query + " from (" + part.rows() + ")";
  }

  private static String cast(List<String> columns, Map<String, String> types) {
    return columns.stream()
        .map(column -> "cast(%1$s as %2$s) as %1$s".formatted(column, types.get(column)))
        .collect(Collectors.joining(", "));
  }

  private static boolean isKept(String type) {
    return KEPT_TYPES.contains(type.replaceAll("\\(\\d+, ?\\d+\\)|\\[]", ""));
  }
}
