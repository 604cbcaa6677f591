package dev.weir.jobs;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.Slot;
import dev.weir.lake.jobs.StoredJob;
import dev.weir.project.jobs.Job;
import dev.weir.project.yaml.Times;
import dev.weir.project.yaml.Yaml;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/** Works out which of a job's slots somebody means. */
public final class Slots {
  private Slots() {}

  /**
   * The slot of {@code --for}. For a job with windows, a time means the window around it.
   *
   * @param written a time, or two with a slash between them
   */
  public static Slot named(Job job, String written, Instant now) {
    List<Instant> times =
        Stream.of(written.split("/", 2)).map(text -> time("--for", text, job.zone())).toList();
    if (times.size() == 2) {
      return ended(range("--for", times.get(0), times.get(1), job), job, now);
    }
    return job.when()
        .windows()
        .map(windows -> ended(windows.around(times.get(0)), job, now))
        .orElse(Slot.at(times.get(0)));
  }

  /** The newest window that is due, or else the present moment. */
  public static Slot usual(Job job, Instant now) {
    return job.when()
        .windows()
        .map(windows -> windows.lastEnded(now.minus(job.when().delay())))
        .orElse(Slot.at(now));
  }

  /**
   * A slot with all the variables that a job may count on. One with no trigger may be for
   * backfills.
   */
  static Slot sample(Job job, Instant now) {
    return job.when().isOnDemand() ? new Slot(now.minus(Duration.ofDays(1)), now) : usual(job, now);
  }

  /** As {@link #usual}, for a new firing. */
  static Slot present(Job job, StoredJob stored, Instant now) {
    return job.when().windows().isPresent() ? usual(job, now) : unused(stored, now);
  }

  /** The first moment from now on that has no firing. */
  static Slot unused(StoredJob stored, Instant now) {
    Slot slot = Slot.at(now);
    while (stored.firings().find(slot).isPresent()) {
      slot = Slot.at(slot.start().plusMillis(1));
    }
    return slot;
  }

  static Instant time(String flag, String text, ZoneId zone) {
    return Times.in(zone, Yaml.of(flag, text, Location.of(flag))).toInstant();
  }

  static Slot range(String flags, Instant start, Instant end, Job job) {
    Slot range = new Slot(start, end);
    if (!range.isWindow()) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT,
              "%s must end after it begins, and %s is not after %s.",
              flags,
              Slot.at(end).text(job.zone()),
              Slot.at(start).text(job.zone()))
          .withHint("The end is left out: 2026-03-01 to 2026-03-02 is one day.")
          .toException();
    }
    return range;
  }

  /** A window is published once, so rows that came after an early run would never be loaded. */
  static Slot ended(Slot window, Job job, Instant now) {
    if (window.end().isAfter(now)) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT, "The time %s has not ended yet.", window.text(job.zone()))
          .withHint("A window is published once, when all of it is past. Name an earlier time.")
          .toException();
    }
    return window;
  }
}
