package dev.weir.engine.duckdb;

import dev.weir.engine.Column;
import dev.weir.engine.TypedRows;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the result of a statement that cannot stand in brackets, and so cannot be read by {@link
 * JavaValues}. Nested values come as text.
 */
final class DriverValues {
  private DriverValues() {}

  static TypedRows execute(Statement statement, String sql) throws SQLException {
    if (!statement.execute(sql)) {
      long count = statement.getLargeUpdateCount();
      return count < 0 ? TypedRows.NONE : TypedRows.count(count);
    }
    try (ResultSet rows = statement.getResultSet()) {
      ResultSetMetaData shape = rows.getMetaData();
      List<Column> columns = new ArrayList<>();
      for (int column = 1; column <= shape.getColumnCount(); column++) {
        columns.add(new Column(shape.getColumnLabel(column), shape.getColumnTypeName(column)));
      }
      List<List<@Nullable Object>> values = new ArrayList<>();
      while (rows.next()) {
        List<@Nullable Object> row = new ArrayList<>();
        for (Column column : columns) {
          row.add(value(rows, row.size() + 1, column.type()));
        }
        values.add(row);
      }
      return new TypedRows(columns, values);
    }
  }

  private static @Nullable Object value(ResultSet row, int column, String type)
      throws SQLException {
    Object value = row.getObject(column);
    if (value instanceof Byte || value instanceof Short || value instanceof Integer) {
      return ((Number) value).longValue();
    }
    if (value instanceof Float number) {
      return Double.valueOf(number.toString());
    }
    if (value instanceof OffsetDateTime moment) {
      return moment.withOffsetSameInstant(ZoneOffset.UTC);
    }
    if (value != null && type.startsWith("TIMESTAMP") && !type.endsWith("]")) {
      return row.getObject(column, LocalDateTime.class);
    }
    boolean plain =
        value == null
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof LocalDate
            || value instanceof LocalTime;
    return plain ? value : row.getString(column);
  }
}
