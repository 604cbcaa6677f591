package dev.weir.engine.duckdb;

import dev.weir.base.Problem;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.duckdb.DuckDBConnection;

/** A JDBC connection whose statements can be cancelled, and whose errors are problems. */
final class Link implements AutoCloseable {
  /** Turns the current row of a result into a value. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private interface Work<T> {
    T on(Statement statement) throws SQLException;
  }

  private final DuckDBConnection connection;
  private final Interrupter interrupter;
  private final Function<EngineError, Problem> explain;

  Link(
      DuckDBConnection connection,
      Interrupter interrupter,
      Function<EngineError, Problem> explain) {
    this.connection = connection;
    this.interrupter = interrupter;
    this.explain = explain;
  }

  /** Another connection to the same database. */
  Link duplicate(Function<EngineError, Problem> explanation) {
    try {
      return new Link(connection.duplicate(), interrupter, explanation);
    } catch (SQLException failure) {
      throw new IllegalStateException("The engine is closed", failure);
    }
  }

  DuckDBConnection connection() {
    return connection;
  }

  void execute(String sql) {
    run(sql, statement -> statement.execute(sql));
  }

  <T> List<T> list(String sql, RowReader<T> reader) {
    return run(
        sql,
        statement -> {
          List<T> values = new ArrayList<>();
          try (ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
              values.add(reader.read(rows));
            }
          }
          return values;
        });
  }

  private <T> T run(String sql, Work<T> work) {
    try (Statement statement = connection.createStatement()) {
      try {
        interrupter.beginning(statement);
        return work.on(statement);
      } finally {
        interrupter.ended(statement);
      }
    } catch (SQLException failure) {
      interrupter.check();
      EngineError error = EngineError.of(failure, sql);
      throw error.toException(explain.apply(error));
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException failure) {
      throw new IllegalStateException("DuckDB could not close a connection", failure);
    }
  }
}
