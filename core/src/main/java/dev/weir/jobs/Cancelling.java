package dev.weir.jobs;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.jobs.Cancelled.Effect;
import dev.weir.lake.Lake;
import dev.weir.lake.alerts.AlertStore;
import dev.weir.lake.jobs.Backfill;
import dev.weir.lake.jobs.Firing;
import dev.weir.lake.jobs.Firing.State;
import dev.weir.lake.jobs.JobStore;
import dev.weir.run.Runner;
import dev.weir.run.Workspace;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Stops runs and backfills through the catalog. It needs nothing of the project's jobs. */
public final class Cancelling {
  private final Workspace workspace;
  private final Lake lake;
  private final JobStore store;

  public Cancelling(Workspace workspace, Lake lake) {
    this.workspace = workspace;
    this.lake = lake;
    this.store = lake.jobs(Runner.owner(workspace.settings()));
  }

  /**
   * @param written a run's id, {@code last}, or a backfill's id
   */
  public Cancelled cancel(String written) {
    Optional<Backfill> backfill = store.backfills().find(written);
    if (backfill.isPresent()) {
      return stop(backfill.get());
    }
    // A job's run has no record while it waits for its locks.
    Optional<Firing> unrecorded =
        store.openFiringOf(written).filter(any -> lake.history().find(written).isEmpty());
    if (unrecorded.isPresent()) {
      return stop(written, unrecorded);
    }
    RunRecord run = lake.history().require(written);
    Optional<Firing> firing = store.openFiringOf(run.id());
    if (run.status() == RunStatus.RUNNING) {
      return stop(run.id(), firing);
    }
    if (!store.writeAndGet(() -> store.openFiringOf(run.id()).filter(this::giveUp).isPresent())) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT,
              "Run %s has already ended: it is %s.",
              run.id(),
              run.status().name().toLowerCase(Locale.ROOT))
          .withHint(
              run.commit() == null
                  ? "`weir runs` lists those that are running."
                  : "`weir rollback " + run.id() + "` undoes it.")
          .toException();
    }
    return new Cancelled(run.id(), Effect.GIVEN_UP, firing.orElse(null));
  }

  private Cancelled stop(String run, Optional<Firing> firing) {
    lake.logs().requestStop(run, workspace.user(), workspace.clock().instant());
    return new Cancelled(run, Effect.STOPPING, firing.orElse(null));
  }

  private Cancelled stop(Backfill backfill) {
    List<Firing> running =
        store.writeAndGet(
            () -> {
              store.backfills().end(backfill);
              return store.job(backfill.job()).firings().open().stream()
                  .filter(
                      firing ->
                          firing.cause() == Firing.Cause.BACKFILL
                              || firing.cause() == Firing.Cause.COMMAND)
                  .filter(
                      firing ->
                          firing.slot().isWindow() && firing.slot().overlaps(backfill.range()))
                  .filter(firing -> !giveUp(firing))
                  .toList();
            });
    running.forEach(firing -> stop(String.valueOf(firing.run()), Optional.empty()));
    return new Cancelled(backfill.id(), Effect.BACKFILL_STOPPED, null);
  }

  /** False for one that is running. */
  private boolean giveUp(Firing firing) {
    if (firing.state() == State.RUNNING) {
      return false;
    }
    store.job(firing.job()).turns().end(firing, State.CANCELLED, workspace.user() + " gave it up.");
    // Nobody is to answer its hold any more.
    AlertStore alerts = lake.alerts(Runner.owner(workspace.settings()));
    alerts.incidents().stream()
        .filter(open -> open.alert().run() != null && open.alert().run().equals(firing.run()))
        .forEach(alerts::remove);
    return true;
  }
}
