package dev.weir.server.sql;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.cli.Hosting;
import dev.weir.server.state.Sandboxes;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Starts query processes as they are needed, and keeps each for a while after its last query. */
final class QueryPool implements AutoCloseable {
  private static final Duration IDLE_LIFE = Duration.ofMinutes(10);

  private final Hosting hosting;
  private final Sandboxes sandboxes;
  private final ScheduledThreadPoolExecutor timers =
      new ScheduledThreadPoolExecutor(1, new ThreadPoolExecutor.DiscardPolicy());
  private final Set<QueryProcess> busy = new HashSet<>();

  /** The last used comes first, so that the others run out. */
  private final Deque<Idle> idle = new ArrayDeque<>();

  private record Idle(QueryProcess process, Future<?> retirement) {}

  QueryPool(Hosting hosting, Sandboxes sandboxes) {
    this.hosting = hosting;
    this.sandboxes = sandboxes;
    timers.setRemoveOnCancelPolicy(true);
  }

  Order.Reply ask(Order order) {
    QueryProcess process = take();
    try {
      return process.ask(order, timers);
    } finally {
      if (!giveBack(process)) {
        process.end();
        sandboxes.sweep();
      }
    }
  }

  Future<?> afterTimeout(Runnable action) {
    return timers.schedule(action, sandboxes.limits().timeout().toMillis(), TimeUnit.MILLISECONDS);
  }

  private synchronized QueryProcess take() {
    if (timers.isShutdown()) {
      throw Problem.of(ErrorCode.CANCELLED, "The server is stopping.").toException();
    }
    idle.removeIf(each -> !each.process().isAlive());
    Idle waiting = idle.poll();
    if (waiting != null) {
      waiting.retirement().cancel(false);
    }
    QueryProcess process = waiting == null ? new QueryProcess(hosting) : waiting.process();
    busy.add(process);
    return process;
  }

  private synchronized boolean giveBack(QueryProcess process) {
    busy.remove(process);
    boolean kept = process.isFit() && !timers.isShutdown();
    if (kept) {
      idle.push(
          new Idle(
              process,
              timers.schedule(() -> retire(process), IDLE_LIFE.toSeconds(), TimeUnit.SECONDS)));
    }
    return kept;
  }

  private synchronized void retire(QueryProcess process) {
    if (idle.removeIf(each -> each.process().equals(process))) {
      process.end();
    }
  }

  @Override
  public synchronized void close() {
    timers.shutdownNow();
    busy.forEach(QueryProcess::end);
    idle.forEach(each -> each.process().end());
  }
}
