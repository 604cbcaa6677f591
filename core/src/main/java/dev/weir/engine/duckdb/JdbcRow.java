package dev.weir.engine.duckdb;

import dev.weir.engine.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The current row of a JDBC result. */
record JdbcRow(ResultSet result) implements Row {
  @Override
  public @Nullable String textOrNull(int column) {
    try {
      return result.getString(column + 1);
    } catch (SQLException failure) {
      throw misread(column, failure);
    }
  }

  @Override
  public String text(int column) {
    return Objects.requireNonNull(textOrNull(column));
  }

  @Override
  public long number(int column) {
    try {
      return result.getLong(column + 1);
    } catch (SQLException failure) {
      throw misread(column, failure);
    }
  }

  @Override
  public boolean flag(int column) {
    try {
      return result.getBoolean(column + 1);
    } catch (SQLException failure) {
      throw misread(column, failure);
    }
  }

  private static IllegalArgumentException misread(int column, SQLException failure) {
    return new IllegalArgumentException("The result has no such column " + column, failure);
  }
}
