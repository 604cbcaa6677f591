package dev.weir.jobs;

import dev.weir.base.Age;
import dev.weir.base.Digest;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Slot;
import dev.weir.lake.jobs.Backfill;
import dev.weir.lake.jobs.StoredJob;
import dev.weir.project.jobs.Job;
import dev.weir.project.jobs.Windows;
import dev.weir.run.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** The pieces of a backfill, and which of them are still to do. */
record Pieces(Backfill backfill, Windows grid) {
  /** A minute's windows for two months, or an hour's for eleven years. */
  private static final int MOST = 100_000;

  private static final Age USUAL_STEP = new Age(1, ChronoUnit.DAYS);

  /**
   * How far a backfill has come.
   *
   * @param next the first stretch that is not published, within one piece
   */
  record Tally(int pieces, int done, Optional<Slot> next) {}

  /** A job with windows is filled in whole windows; any other in steps from the range's start. */
  static Pieces plan(Job job, Range asked, Backfill.Driver driver, Workspace workspace) {
    Instant now = workspace.clock().instant();
    Slot range =
        Slots.range(
            "The range",
            Slots.time("--from", asked.from(), job.zone()),
            Slots.time("--to", asked.to(), job.zone()),
            job);
    Windows own = job.when().windows().orElse(null);
    if (own != null && asked.step().isPresent()) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT,
              "%s is filled in its own windows of %s.",
              job.name(),
              own.length())
          .withHint("Leave --step out.")
          .toException();
    }
    if (own != null) {
      range = new Slot(own.latest(range.start()), own.next(range.end().minusMillis(1)));
    }
    Slots.ended(range, job, now);
    Age step = own != null ? own.length() : asked.step().orElse(USUAL_STEP);
    if (Duration.between(range.start(), range.end()).dividedBy(step.roughly()) > MOST) {
      throw Problem.of(ErrorCode.LIMIT_EXCEEDED, "The range has over %d pieces of %s.", MOST, step)
          .withHint("Fill a shorter range at a time, or take longer steps.")
          .toException();
    }
    String id =
        "fill-" + Digest.of(List.of(job.name(), range.toString(), step.toString())).substring(0, 6);
    return of(
        new Backfill(id, job.name(), range, step, job.zone(), driver, workspace.user(), now),
        job.when().windows());
  }

  /**
   * @param own the job's windows as they are now
   */
  static Pieces of(Backfill backfill, Optional<Windows> own) {
    LocalDateTime start = LocalDateTime.ofInstant(backfill.range().start(), backfill.zone());
    return new Pieces(
        backfill,
        own.filter(windows -> windows.length().equals(backfill.step()))
            .orElseGet(() -> new Windows(backfill.step(), backfill.zone(), Optional.of(start))));
  }

  Optional<Slot> next(StoredJob stored) {
    return stored.coverage().gaps(backfill.range()).stream()
        .findFirst()
        .map(gap -> new Slot(gap.start(), end(gap.start(), gap.end())));
  }

  Tally tally(StoredJob stored) {
    Deque<Slot> gaps = new ArrayDeque<>(stored.coverage().gaps(backfill.range()));
    int pieces = 0;
    int done = 0;
    Instant last = backfill.range().end();
    for (Instant start = backfill.range().start(); start.isBefore(last); pieces++) {
      Slot piece = new Slot(start, end(start, last));
      while (!gaps.isEmpty() && !gaps.peek().end().isAfter(start)) {
        gaps.pop();
      }
      done += !gaps.isEmpty() && gaps.peek().overlaps(piece) ? 0 : 1;
      start = piece.end();
    }
    return new Tally(pieces, done, next(stored));
  }

  private Instant end(Instant start, Instant limit) {
    return Collections.min(List.of(grid.next(start), limit));
  }
}
