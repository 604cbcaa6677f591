package dev.weir.engine.duckdb;

import dev.weir.base.Cancellation;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Stops the statements that are running when the run is cancelled, and lets no more begin. */
final class Interrupter {
  private static final long REPEAT_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final Cancellation cancellation;
  private final Set<Statement> running = ConcurrentHashMap.newKeySet();

  Interrupter(Cancellation cancellation) {
    this.cancellation = cancellation;
    cancellation.onRequest(
        () -> {
          Thread thread = new Thread(this::interruptUntilIdle, "weir-interrupter");
          thread.setDaemon(true);
          thread.start();
        });
  }

  /** Call {@link #ended} afterwards, even if this throws. */
  void beginning(Statement statement) {
    running.add(statement);
    check();
  }

  void ended(Statement statement) {
    running.remove(statement);
  }

  Cancellation cancellation() {
    return cancellation;
  }

  void check() {
    cancellation.check();
  }

  /** DuckDB forgets an interrupt that comes just before a query starts, so one is not enough. */
  private void interruptUntilIdle() {
    while (!running.isEmpty()) {
      for (Statement statement : List.copyOf(running)) {
        try {
          statement.cancel();
        } catch (SQLException alreadyClosed) {
          running.remove(statement);
        }
      }
      LockSupport.parkNanos(REPEAT_NANOS);
    }
  }
}
