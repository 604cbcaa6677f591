package dev.weir.jobs;

import dev.weir.base.Slot;
import dev.weir.lake.jobs.Backfill;
import dev.weir.lake.jobs.Backfills;
import dev.weir.lake.jobs.Firing;
import dev.weir.lake.jobs.JobState;
import dev.weir.lake.jobs.StoredJob;
import dev.weir.project.jobs.Cron;
import dev.weir.project.jobs.Job;
import dev.weir.project.jobs.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the firings that a job's cron, windows and backfills have brought due. */
record Timetable(Job job, StoredJob stored, Instant now) {
  /** A long catch-up is planned a part at a time. */
  static final int MOST_OPEN = 100;

  private static final int MOST_STEPS = 1000;

  /** How late a scheduler may be for a cron time of a job that does not catch up. */
  private static final Duration GRACE = Duration.ofMinutes(5);

  /** When {@link #plan} next has something to do; empty for a job with no schedule. */
  static Optional<Instant> due(Job job, JobState state) {
    Instant planned = state.plannedUntil();
    if (planned == null) {
      return job.when().isTimed() ? Optional.of(Instant.MIN) : Optional.empty();
    }
    return job.when().next(planned.plus(job.when().delay()));
  }

  /** Call it inside a transaction. */
  void plan() {
    job.when().cron().ifPresent(this::plan);
    job.when().windows().ifPresent(this::plan);
  }

  /** Makes the next piece of a backfill a firing, or ends it. Call it inside a transaction. */
  void fill(Backfill backfill, Backfills backfills) {
    Optional<Slot> piece = Pieces.of(backfill, job.when().windows()).next(stored);
    boolean wasStopped =
        piece
            .flatMap(stored.firings()::find)
            .filter(firing -> firing.state() == Firing.State.CANCELLED)
            .isPresent();
    if (piece.isEmpty() || wasStopped) {
      backfills.end(backfill);
    } else {
      stored.firings().plan(piece.get(), Firing.Cause.BACKFILL, now, null);
    }
  }

  /** Of the times that were missed only the last runs. The others are noted for the SLA's sake. */
  private void plan(Cron cron) {
    Instant planned = stored.state().plannedUntil();
    Instant latest = planned == null ? now : cron.latest(now);
    if (planned != null && !latest.isAfter(planned)) {
      return;
    }
    if (planned != null) {
      Instant time = cron.next(planned);
      for (int step = 0;
          job.sla().isPresent() && time.isBefore(latest) && step < MOST_STEPS;
          step++) {
        stored.firings().add(Slot.at(time), Firing.Cause.CRON, time, job.deadline(time));
        time = cron.next(time);
      }
      stored.firings().plan(Slot.at(latest), Firing.Cause.CRON, latest, job.deadline(latest));
      boolean runs = job.when().catchUp() || !now.isAfter(latest.plus(GRACE));
      stored.turns().passOver(runs ? latest : latest.plusMillis(1));
    }
    stored.plannedUntil(latest, now);
  }

  private void plan(Windows windows) {
    JobState state = stored.state();
    Duration delay = job.when().delay();
    Instant reached = now.minus(delay);
    Instant firstSeen = Objects.requireNonNullElse(state.firstSeen(), now);
    Instant from =
        Stream.of(
                Optional.ofNullable(state.plannedUntil()),
                job.when().start(),
                Optional.of(windows.lastEnded(reached).start())
                    .filter(
                        any ->
                            !job.when().catchUp()
                                && (state.plannedUntil() != null
                                    || job.when().start().isPresent())))
            .flatMap(Optional::stream)
            .max(Instant::compareTo)
            .orElseGet(() -> windows.latest(reached));
    int room = MOST_OPEN - stored.firings().open().size();
    for (int step = 0;
        step < MOST_STEPS && room > 0 && !windows.next(from).isAfter(reached);
        step++) {
      Slot window = new Slot(from, windows.next(from));
      Instant due = window.end().plus(delay);
      for (Slot gap : stored.coverage().gaps(window)) {
        // What ended before there was a job to run it was never late.
        stored
            .firings()
            .plan(gap, Firing.Cause.WINDOW, due, due.isAfter(firstSeen) ? job.deadline(due) : null);
        room--;
      }
      from = window.end();
    }
    // A start that has not come may yet be moved.
    stored.plannedUntil(
        job.when().start().filter(reached::isBefore).isPresent() ? windows.latest(reached) : from,
        now);
  }
}
