package dev.weir.engine.duckdb;

import dev.weir.base.Cancellation;
import dev.weir.engine.Engine;
import dev.weir.engine.EngineOptions;
import dev.weir.lake.Relations;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A DuckDB that opens on a thread of its own, while the caller parses the project. */
public final class DuckDbStartup implements AutoCloseable {
  private final EngineOptions options;
  private final CompletableFuture<Database> opening;

  private DuckDbStartup(EngineOptions options, CompletableFuture<Database> opening) {
    this.options = options;
    this.opening = opening;
  }

  /** Returns at once. */
  public static DuckDbStartup begin(EngineOptions options, Cancellation cancellation) {
    Interrupter interrupter = new Interrupter(cancellation);
    return new DuckDbStartup(
        options,
        CompletableFuture.supplyAsync(
            () -> Database.open(options, interrupter),
            work -> new Thread(work, "weir-engine-startup").start()));
  }

  /** Waits for DuckDB and gives it the relations to read. Call it once. */
  public Engine bind(Relations relations) {
    try {
      return new DuckDbEngine(opening.join(), relations, options);
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    }
  }

  /** Closes DuckDB, whether or not it was bound. Closing the engine does the same. */
  @Override
  public void close() {
    // A database that failed to open has closed itself, and only binding reports the failure.
    Database database = opening.exceptionally(failure -> null).join();
    if (database != null) {
      database.close();
    }
  }
}
