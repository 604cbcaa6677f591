package dev.weir.jobs;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.base.Slot;
import dev.weir.base.WeirException;
import dev.weir.lake.jobs.Firing;
import dev.weir.lake.jobs.Firing.State;
import dev.weir.lake.jobs.JobStore;
import dev.weir.lake.jobs.StoredJob;
import dev.weir.project.jobs.Job;
import dev.weir.run.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Starts a scheduler's attempts, and decides what follows each. Thread-safe. */
final class Dispatcher {
  /** Each run has an engine of its own, which takes all the cores and much of the memory. */
  private static final int MOST_RUNS = 4;

  /** No run starts while a person is being forgotten, which costs a firing no attempt. */
  private static final Duration AFTER_ERASURE = Duration.ofSeconds(10);

  private final JobScheduler.Setup setup;
  private final Executor executor;
  private final Runnable onEnd;
  private final Set<FiringRun> attempts = ConcurrentHashMap.newKeySet();
  private final AtomicLong ended = new AtomicLong();
  private volatile boolean isStopping;

  Dispatcher(JobScheduler.Setup setup, Executor executor, Runnable onEnd) {
    this.setup = setup;
    this.executor = executor;
    this.onEnd = onEnd;
  }

  JobObserver observer() {
    return setup.observer();
  }

  boolean isFull() {
    return attempts.size() >= MOST_RUNS;
  }

  long ended() {
    return ended.get();
  }

  void tell(Job job, Slot slot, String what) {
    setup
        .log()
        .on(new Event.Note("Job %s for %s %s".formatted(job.name(), slot.text(job.zone()), what)));
  }

  /** Starts an attempt, unless the firing or the project is no longer as it was seen. */
  void start(Job job, ProjectVersion version, Firing firing, Gates.Go go, JobStore store) {
    setup.projects().refresh();
    if (!setup.projects().version().equals(version)) {
      return;
    }
    Launcher.Order order =
        new Launcher.Order(
            job,
            firing.slot(),
            Optional.ofNullable(firing.partialRun()),
            version.settings().options().sourceDirectory(),
            event -> {},
            new Cancellation());
    Launcher.Launch launch;
    try {
      launch = setup.launcher().prepare(order);
    } catch (WeirException unfit) {
      refuse(job, firing, go, store, unfit.problem());
      return;
    }
    // Each cron time may take the place of the last before that has used up its retries.
    if (firing.attempts() + store.job(job.name()).firings().attemptsBefore(firing.slot())
        < job.retries()) {
      launch = launch.retried();
    }
    Workspace workspace = launch.workspace();
    FiringRun attempt = new FiringRun(job, firing.slot(), launch, store);
    boolean isHandedOver = false;
    try {
      if (admit(attempt)
          && store.writeAndGet(() -> claim(job, firing, go, store.job(job.name()), attempt))) {
        tell(job, firing.slot(), "starts as run " + workspace.runId() + ".");
        executor.execute(() -> carryOut(job, version, firing, attempt));
        isHandedOver = true;
      }
    } finally {
      if (!isHandedOver) {
        attempts.remove(attempt);
        attempt.close();
      }
    }
  }

  /** Stops the attempts, whose firings then wait for the next scheduler. */
  synchronized void stop() {
    isStopping = true;
    attempts.forEach(
        attempt ->
            attempt
                .cancellation()
                .requestFor(
                    Problem.of(
                        ErrorCode.CANCELLED,
                        "The server stopped before the run published. The next one takes its firing up.")));
  }

  private synchronized boolean admit(FiringRun attempt) {
    return !isStopping && !isFull() && attempts.add(attempt);
  }

  private static boolean claim(
      Job job, Firing firing, Gates.Go go, StoredJob stored, FiringRun attempt) {
    List<Firing> open = stored.firings().open();
    List<Firing> running = open.stream().filter(other -> other.state() == State.RUNNING).toList();
    if (!open.contains(firing)
        || (stored.state().pause() != null && !firing.forced())
        || running.size() >= job.when().concurrency()
        || running.stream().anyMatch(other -> other.slot().overlaps(firing.slot()))) {
      return false;
    }
    attempt.begin(stored, firing, go.inputs());
    stored.turns().supersede(firing.slot());
    go.upstreams().ifPresent(stored::saw);
    return true;
  }

  /** For a firing of which not even a run's settings can be made. */
  private void refuse(Job job, Firing firing, Gates.Go go, JobStore store, Problem problem) {
    Workspace workspace = setup.workspace(new Cancellation());
    String note = workspace.settings().secrets().mask(problem.headline());
    StoredJob stored = store.job(job.name());
    store.write(
        () -> {
          if (stored.firings().open().contains(firing)) {
            stored.turns().begin(firing, "", go.inputs(), setup.clock().instant());
            stored.turns().ranAs(firing.slot(), firing.publishedBy());
            stored.turns().end(firing, State.FAILED, note);
          }
        });
    tell(job, firing.slot(), "could not start: " + note);
    setup
        .observer()
        .ended(
            job,
            new FiringResult(
                firing.slot(), Optional.empty(), Optional.empty(), List.of(), Optional.of(problem)),
            workspace);
  }

  private void carryOut(Job job, ProjectVersion version, Firing firing, FiringRun attempt) {
    try (attempt) {
      FiringResult result = attempt.perform(firing);
      boolean wasEdited = false;
      if (result.run().isEmpty() && result.state() == State.FAILED) {
        setup.projects().refresh();
        wasEdited = !setup.projects().version().equals(version);
      }
      boolean isBlameless = wasEdited || (isStopping && result.state() == State.CANCELLED);
      AtomicReference<Firing> last = new AtomicReference<>();
      attempt.settle(
          (stored, own) -> {
            follow(job, stored, own, result, attempt.note(result), isBlameless);
            last.set(stored.firings().find(own.slot()).orElseThrow());
          });
      report(job, last.get(), result, attempt.note(result));
    } catch (RuntimeException | OutOfMemoryError failure) {
      // The attempt's lock is free now, so the firing is taken over like that of a dead server.
      tell(job, firing.slot(), "broke off: " + failure);
    } finally {
      attempts.remove(attempt);
      ended.incrementAndGet();
      onEnd.run();
    }
  }

  private void follow(
      Job job,
      StoredJob stored,
      Firing firing,
      FiringResult result,
      String note,
      boolean isBlameless) {
    State state = result.state();
    if (isBlameless) {
      stored.turns().release(firing);
    } else if (result
        .problem()
        .filter(cause -> cause.code() == ErrorCode.ERASURE_UNFINISHED)
        .isPresent()) {
      stored.turns().release(firing);
      stored.turns().retry(firing.slot(), setup.clock().instant().plus(AFTER_ERASURE), note);
    } else if (state == State.FAILED && firing.attempts() <= job.retries()) {
      stored.turns().retry(firing.slot(), setup.clock().instant().plus(job.retryDelay()), note);
    } else {
      stored.turns().end(firing, state, note);
    }
  }

  private void report(Job job, @Nullable Firing firing, FiringResult result, String note) {
    String what =
        switch (result.state()) {
          case PUBLISHED -> "is published.";
          case HELD -> "is held by " + note + ".";
          case CANCELLED -> "was stopped: " + note;
          default -> "failed: " + note;
        };
    boolean isRetried = firing != null && firing.notBefore() != null;
    tell(job, result.slot(), what + (isRetried ? " It will be tried again." : ""));
    if (firing != null
        && (firing.state() != State.WAITING || isOvertakenBeforeRetry(job, firing))) {
      setup.observer().ended(job, result, setup.workspace(new Cancellation()));
    }
  }

  private static boolean isOvertakenBeforeRetry(Job job, Firing firing) {
    Instant retry = firing.notBefore();
    return retry != null
        && job.when()
            .cron()
            .filter(times -> !times.next(firing.dueAt()).isAfter(retry))
            .isPresent();
  }
}
