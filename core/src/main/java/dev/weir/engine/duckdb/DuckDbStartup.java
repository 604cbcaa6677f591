package dev.weir.engine.duckdb;

import dev.weir.base.Cancellation;
import dev.weir.engine.EngineOptions;
import dev.weir.engine.Engines;
import dev.weir.lake.Relations;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A DuckDB that opens on a thread of its own, while the caller parses the project. */
public final class DuckDbStartup implements AutoCloseable {
  private final EngineOptions options;
  private final CompletableFuture<Database> opening;
  private final Cancellation cancellation;
  private @Nullable Engines bound;

  private DuckDbStartup(
      EngineOptions options, Cancellation cancellation, CompletableFuture<Database> opening) {
    this.options = options;
    this.cancellation = cancellation;
    this.opening = opening;
  }

  /** Returns at once. */
  public static DuckDbStartup begin(EngineOptions options, Cancellation cancellation) {
    Interrupter interrupter = new Interrupter(cancellation);
    return new DuckDbStartup(
        options,
        cancellation,
        CompletableFuture.supplyAsync(
            () -> Database.open(options, interrupter),
            work -> new Thread(work, "weir-engine-startup").start()));
  }

  /** Waits for DuckDB and gives the engines the relations to read. Call it once. */
  public Engines bind(Relations relations) {
    try {
      Database database = opening.join();
      bound =
          new Engines(
              options,
              relations,
              cancellation,
              handover -> new DuckDbEngine(database, relations, options, handover));
      return bound;
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    }
  }

  /** Closes the engines, whether or not they were bound. */
  @Override
  public void close() {
    if (bound != null) {
      bound.close();
      return;
    }
    // A database that failed to open has closed itself, and only binding reports the failure.
    Database database = opening.exceptionally(failure -> null).join();
    if (database != null) {
      database.close();
    }
  }
}
