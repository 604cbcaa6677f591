package dev.weir.engine.duckdb.remote;

import java.util.Arrays;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;

/**
 * The type in which a column's values pass from one query to another. The driver has no nested
 * vectors, and DuckDB casts a value of any stored type to text and back without loss.
 */
enum Carrier {
  BIGINT,
  DOUBLE,
  VARCHAR;

  static Carrier of(RemoteScan.Field field) {
    return switch (field.column().type().typeId()) {
      case BOOLEAN, INTEGER, LONG -> BIGINT;
      case FLOAT, DOUBLE -> DOUBLE;
      default -> VARCHAR;
    };
  }

  DuckDBColumnType type() {
    return DuckDBColumnType.valueOf(name());
  }

  void copy(DuckDBReadableVector from, DuckDBWritableVector to, long rows) {
    if (this == VARCHAR) {
      String[] texts = new String[(int) rows];
      Arrays.setAll(texts, from::getString);
      to.setStrings(0, texts);
      return;
    }
    for (long row = 0; row < rows; row++) {
      if (from.isNull(row)) {
        to.setNull(row);
      } else if (this == BIGINT) {
        to.setLong(row, from.getLong(row));
      } else {
        to.setDouble(row, from.getDouble(row));
      }
    }
  }
}
