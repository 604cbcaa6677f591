package dev.weir.run;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.NodeResult;
import dev.weir.base.Problem;
import dev.weir.base.Ticker;
import dev.weir.base.WeirException;
import dev.weir.lake.Lake;
import dev.weir.lake.logs.LogEntry;
import dev.weir.lake.logs.LogEntry.Level;
import dev.weir.lake.logs.RunProgress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Shows a run to other processes, and hears their request to stop it. Events are only queued: a
 * thread of its own stores them twice a second, and a shorter run writes nothing but its remarks.
 */
final class Journal implements Event.Listener, AutoCloseable {
  private static final Duration PAUSE = Duration.ofMillis(500);
  private static final int MOST_REMARKS = 2000;
  private static final int LONGEST_REMARK = 10_000;

  private final Workspace workspace;
  private final AtomicInteger remarksMade = new AtomicInteger();
  private final Queue<Heard> queue = new ConcurrentLinkedQueue<>();
  private @Nullable Ticker ticker;
  private volatile boolean hasReported;

  private record Heard(Instant time, Event event) {}

  Journal(Workspace workspace) {
    this.workspace = workspace;
  }

  @Override
  public void on(Event event) {
    workspace.listener().on(event);
    boolean isRemark = event instanceof Event.Note || event instanceof Event.Warning;
    int count = isRemark ? remarksMade.incrementAndGet() : 0;
    if (count <= MOST_REMARKS) {
      queue.add(new Heard(workspace.clock().instant(), event));
    } else if (count == MOST_REMARKS + 1) {
      Event cut = new Event.Note("The log keeps no more than " + MOST_REMARKS + " remarks.");
      queue.add(new Heard(workspace.clock().instant(), cut));
    }
  }

  /** Begins to report. Close the journal before the lake. */
  Journal reportingTo(Lake lake) {
    ticker = new Ticker("journal", PAUSE, () -> report(lake)).start();
    return this;
  }

  /** Stores the last remarks, inside the transaction of the final record. Close it first. */
  void finish(Lake lake) {
    List<LogEntry> remarks = remarks(List.copyOf(queue));
    if (hasReported) {
      lake.logs().dropProgress(workspace.runId());
    }
    if (!remarks.isEmpty()) {
      lake.logs().add(workspace.runId(), remarks);
    }
  }

  @Override
  public void close() {
    if (ticker != null) {
      ticker.close();
    }
  }

  private void report(Lake lake) {
    try {
      lake.logs().stopper(workspace.runId()).ifPresent(this::stop);
      List<Heard> heard = List.copyOf(queue);
      if (!heard.isEmpty()) {
        hasReported = true;
        lake.logs()
            .report(workspace.runId(), workspace.clock().instant(), news(heard), remarks(heard));
        heard.forEach(stored -> queue.poll());
      }
    } catch (WeirException catalogAway) {
      // The events stay queued. If the catalog stays away, the run says so when it publishes.
    }
  }

  private void stop(String user) {
    workspace
        .cancellation()
        .requestFor(
            Problem.of(ErrorCode.CANCELLED, "%s cancelled the run before it published.", user));
  }

  private static RunProgress news(List<Heard> heard) {
    int steps = 0;
    List<RunProgress.Started> started = new ArrayList<>();
    List<NodeResult> finished = new ArrayList<>();
    for (Heard each : heard) {
      if (each.event() instanceof Event.RunStarted run) {
        steps = run.steps();
        started.clear();
        finished.clear();
      } else if (each.event() instanceof Event.NodeStarted node) {
        started.add(new RunProgress.Started(node.id(), node.name(), node.kind(), each.time()));
      } else if (each.event() instanceof Event.NodeFinished node) {
        started.removeIf(begun -> begun.id().equals(node.result().id()));
        finished.add(node.result().withoutTexts());
      }
    }
    return new RunProgress(steps, started, finished);
  }

  private List<LogEntry> remarks(List<Heard> heard) {
    List<LogEntry> remarks = new ArrayList<>();
    for (Heard each : heard) {
      if (each.event() instanceof Event.Note note) {
        remarks.add(remark(each, Level.INFO, null, note.message()));
      } else if (each.event() instanceof Event.Warning warning) {
        remarks.add(remark(each, Level.WARNING, null, warning.problem().text()));
      } else if (each.event() instanceof Event.NodeFinished node) {
        Problem problem = node.result().problem();
        if (problem != null) {
          remarks.add(remark(each, Level.ERROR, node.result().name(), problem.text()));
        }
      }
    }
    return remarks;
  }

  private LogEntry remark(Heard heard, Level level, @Nullable String node, String text) {
    String masked = workspace.settings().secrets().mask(text);
    return new LogEntry(
        heard.time(), level, node, masked.substring(0, Math.min(masked.length(), LONGEST_REMARK)));
  }
}
