package dev.weir.jdbc.dialect;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What a driver says about a column of a result.
 *
 * @param typeCode one of {@link java.sql.Types}
 * @param typeName the database's own, in lower case
 */
public record ColumnFacts(String name, int typeCode, String typeName, int precision, int scale) {
  public static List<ColumnFacts> of(ResultSetMetaData result) throws SQLException {
    List<ColumnFacts> columns = new ArrayList<>();
    for (int index = 1; index <= result.getColumnCount(); index++) {
      columns.add(
          new ColumnFacts(
              result.getColumnLabel(index),
              result.getColumnType(index),
              String.valueOf(result.getColumnTypeName(index)).toLowerCase(Locale.ROOT),
              result.getPrecision(index),
              result.getScale(index)));
    }
    return columns;
  }
}
