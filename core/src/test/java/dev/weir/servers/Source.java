package dev.weir.servers;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A database that a test fills, and that Weir reads. */
public record Source(String url, String user, String password) {
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url.replace("jdbc:mysql", "jdbc:mariadb"), user, password);
  }

  public void run(String... statements) throws SQLException {
    try (Connection connection = connect()) {
      run(connection, statements);
    }
  }

  public static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  public List<String> column(String query) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(String.valueOf(rows.getString(1)));
      }
      return values;
    }
  }

  /** A load's {@code from}, with some more of its keys. */
  public String from(String more) {
    return "{jdbc: '%s', user: %s, password: %s, %s}".formatted(url, user, password, more);
  }
}
