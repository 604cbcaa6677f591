package dev.weir.ops;

import dev.weir.base.Cancellation;
import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.Engines;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Relations;
import dev.weir.run.Workspace;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tries on the Spark cluster what a run will need of it. Each fault is a problem that names it. */
final class ClusterCheck implements AutoCloseable {
  private static final String ROWS = "select id from range(0, 64, 1, 8)";

  private static final Duration LEAST_WAIT = Duration.ofSeconds(3);

  private final Workspace workspace;
  private final Cancellation stop = new Cancellation();
  private final DuckDbStartup startup;
  private @Nullable Engines engines;

  ClusterCheck(Workspace workspace) {
    this.workspace = workspace;
    workspace.cancellation().onRequest(stop::request);
    this.startup =
        new Workspace(
                workspace.settings(),
                workspace.listener(),
                stop,
                workspace.clock(),
                workspace.user(),
                workspace.keys())
            .startEngine();
  }

  /** Connects, with the project's settings. Spark answers this query without a task. */
  String server() {
    try (Session spark = spark()) {
      String version =
          spark.list("values (split_part(version(), ' ', 1))", row -> row.text(0)).get(0);
      return "Spark %s at %s".formatted(version, workspace.settings().spark().address());
    }
  }

  /** Has several tasks write a scratch table, and reads it here. */
  String storage() {
    Duration wait = workspace.settings().spark().patience().plus(LEAST_WAIT);
    // With no free executor, Spark waits for ever.
    CompletableFuture<Void> timer =
        CompletableFuture.runAsync(
            stop::request, CompletableFuture.delayedExecutor(wait.toSeconds(), TimeUnit.SECONDS));
    try (Session spark = spark();
        Session embedded = engines().session()) {
      embedded.number("select sum(id) from " + Sql.enclosed(spark.handOver(ROWS)));
      return "has Iceberg's runtime, and reads and writes the warehouse";
    } catch (WeirException failure) {
      workspace.cancellation().check();
      if (failure.problem().code() != ErrorCode.CANCELLED) {
        throw failure;
      }
      throw Problem.of(
              ErrorCode.LIMIT_EXCEEDED,
              "Spark did not finish a tiny job in %d s.",
              wait.toSeconds())
          .withHint("Check that the cluster has a worker with free cores and memory.")
          .toException(failure);
    } finally {
      timer.cancel(false);
    }
  }

  private Session spark() {
    return engines().session(EngineChoice.of(EngineKind.SPARK));
  }

  private Engines engines() {
    if (engines == null) {
      engines = startup.bind(Relations.NONE);
    }
    return engines;
  }

  @Override
  public void close() {
    startup.close();
  }
}
