package dev.weir.engine.duckdb;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBScalarFunctionBuilder;

/** Makes Java code callable from the SQL of every connection to a database. */
final class JavaFunctions {
  private JavaFunctions() {}

  /** Null gives null, and never reaches the code. */
  static <T, R> void register(
      Connection connection,
      String name,
      Class<T> parameter,
      Class<R> result,
      Function<T, R> work) {
    try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction()) {
      builder
          .withName(name)
          .withParameter(parameter)
          .withReturnType(result)
          .withNullInNullOut()
          .withFunction((T value) -> value == null ? null : work.apply(value))
          .register(connection);
    } catch (SQLException failure) {
      throw new IllegalStateException("DuckDB refused the function " + name, failure);
    }
  }
}
