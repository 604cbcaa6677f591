package dev.weir.engine.duckdb;

import dev.weir.base.Cancellation;
import dev.weir.engine.Engine;
import dev.weir.engine.EngineOptions;
import dev.weir.lake.Relations;

/** A DuckDB that opens on a thread of its own, while the caller parses the project. */
public final class DuckDbStartup implements AutoCloseable {
  private DuckDbStartup() {}

  /** Returns at once. */
  public static DuckDbStartup begin(EngineOptions options, Cancellation cancellation) {
    return new DuckDbStartup();
  }

  /** Waits for DuckDB and gives it the relations to read. Call it once. */
  public Engine bind(Relations relations) {
    throw new UnsupportedOperationException();
  }

  /** Closes DuckDB, whether or not it was bound. Closing the engine does the same. */
  @Override
  public void close() {}
}
