package dev.weir.engine.duckdb;

import dev.weir.base.Problem;
import dev.weir.engine.TypedRows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.duckdb.DuckDBConnection;

/** A JDBC connection whose statements can be cancelled, and whose errors are problems. */
final class Link implements AutoCloseable {
  /** Turns the current row of a result into a value. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private interface Work<T> {
    T on(Statement statement, String sql) throws SQLException;
  }

  private final DuckDBConnection connection;
  private final Interrupter interrupter;
  private final Function<EngineError, Problem> explain;
  private final Dialect dialect;
  private final Set<String> done = new HashSet<>();

  Link(
      DuckDBConnection connection,
      Interrupter interrupter,
      Function<EngineError, Problem> explain,
      Dialect dialect) {
    this.dialect = dialect;
    this.connection = connection;
    this.interrupter = interrupter;
    this.explain = explain;
  }

  /** Another connection to the same database. */
  Link duplicate(Function<EngineError, Problem> explanation) {
    try {
      return new Link(connection.duplicate(), interrupter, explanation, dialect);
    } catch (SQLException failure) {
      throw new IllegalStateException("The engine is closed", failure);
    }
  }

  DuckDBConnection connection() {
    return connection;
  }

  void execute(String sql) {
    run(sql, Statement::execute);
  }

  /** Runs some SQL unless this connection has run it by this method before. */
  void executeOnce(String sql) {
    if (!done.contains(sql)) {
      execute(sql);
      done.add(sql);
    }
  }

  /** Runs one statement of any kind, and gives its rows or the count of those that it changed. */
  TypedRows result(String sql) {
    return run(sql, DriverValues::execute);
  }

  <T> List<T> list(String sql, RowReader<T> reader) {
    return run(
        sql,
        (statement, adapted) -> {
          List<T> values = new ArrayList<>();
          try (ResultSet rows = statement.executeQuery(adapted)) {
            while (rows.next()) {
              values.add(reader.read(rows));
            }
          }
          return values;
        });
  }

  /** Runs a query, and lends its rows out as the address of an {@code ArrowArrayStream}. */
  void arrow(String sql, LongConsumer reader) {
    run(
        sql,
        (statement, adapted) -> {
          try (ResultSet rows = statement.executeQuery(adapted)) {
            reader.accept(ArrowStreams.export(rows, connection));
          }
          return true;
        });
  }

  private <T> T run(String sql, Work<T> work) {
    return dialect.adapt(sql).run(adapted -> send(adapted, work));
  }

  private <T> T send(String sql, Work<T> work) {
    try (Statement statement = connection.createStatement()) {
      try {
        interrupter.beginning(statement);
        return work.on(statement, sql);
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
