package dev.weir.jobs;

import dev.weir.lake.jobs.Backfill;
import dev.weir.lake.jobs.Firing;
import dev.weir.lake.jobs.Firing.State;
import dev.weir.lake.jobs.JobState;
import dev.weir.lake.jobs.JobStore;
import dev.weir.lake.jobs.StoredJob;
import dev.weir.project.jobs.Job;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One consistent reading of a job in the catalog.
 *
 * @param open oldest first
 * @param deadline the earliest of its SLA that has yet to be met or reported
 * @param backfills those that the scheduler is to fill
 */
record Standing(
    JobStore.Pulse pulse,
    JobState state,
    List<Firing> open,
    Optional<Instant> deadline,
    List<Backfill> backfills) {

  static Standing of(JobStore store, String job) {
    StoredJob stored = store.job(job);
    return store.read(
        () ->
            new Standing(
                store.pulse(),
                stored.state(),
                stored.firings().open(),
                stored.firings().nextDeadline(),
                store.backfills().list().stream()
                    .filter(
                        each ->
                            each.job().equals(job) && each.driver() == Backfill.Driver.SCHEDULER)
                    .toList()));
  }

  boolean isPaused() {
    return state.pause() != null;
  }

  boolean isStuck() {
    return open.stream()
        .anyMatch(firing -> firing.state() == State.HELD || firing.state() == State.FAILED);
  }

  long running() {
    return open.stream().filter(firing -> firing.state() == State.RUNNING).count();
  }

  /** The open firings that stand for a moment, oldest first. */
  List<Firing> moments() {
    return open.stream().filter(firing -> !firing.slot().isWindow()).toList();
  }

  /**
   * The firings that may be started, the most urgent first: those that somebody has asked for, the
   * oldest windows of the schedule, the newest moment, and the pieces of backfills.
   */
  List<Firing> candidates(Job job) {
    Set<Firing> chosen = new LinkedHashSet<>();
    open.stream().filter(Firing::forced).forEach(chosen::add);
    if (!isPaused()) {
      open.stream()
          .filter(firing -> firing.cause() == Firing.Cause.WINDOW)
          .limit(job.when().concurrency())
          .forEach(chosen::add);
      moments().stream().reduce((older, newer) -> newer).ifPresent(chosen::add);
      open.stream()
          .filter(firing -> firing.slot().isWindow() && firing.cause() != Firing.Cause.WINDOW)
          .forEach(chosen::add);
    }
    chosen.removeIf(firing -> firing.state() == State.RUNNING);
    return List.copyOf(chosen);
  }
}
