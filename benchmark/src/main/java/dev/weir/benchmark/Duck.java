package dev.weir.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * A bare DuckDB, which makes the data and the expected answers. Each statement has a database of
 * its own, so no memory is held while a contestant runs.
 */
public final class Duck {
  private Duck() {}

  public static void execute(String sql) throws SQLException {
    try (Connection connection = open();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The first value of a query's first row. */
  public static String value(String query) throws SQLException {
    try (Connection connection = open();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      rows.next();
      return rows.getString(1);
    }
  }

  public static Connection open() throws SQLException {
    return DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
  }
}
