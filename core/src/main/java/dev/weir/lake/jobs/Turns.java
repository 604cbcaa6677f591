package dev.weir.lake.jobs;

import dev.weir.base.Slot;
import dev.weir.lake.jobs.Firing.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which a firing goes from one state to the next. The caller provides the transaction.
 */
public final class Turns {
  /** Servers that see different files, as during a deployment, must not take turns at a hold. */
  private static final int INPUTS_KEPT = 4;

  private static final String EARLIER_MOMENTS =
      " WHERE starts = ends AND starts < ? AND state <> 'RUNNING' AND";

  private final JobRows rows;

  Turns(JobRows rows) {
    this.rows = rows;
  }

  /** Has a scheduler run it next, whatever it waited for. */
  public void force(Slot slot) {
    rows.update(
        slot,
        "state = 'WAITING', settled = 0, forced = 1, attempts = 0, not_before = NULL, note = '',"
            + " cause = CASE WHEN cause = 'COMMAND' THEN 'REQUEST' ELSE cause END");
  }

  /** Has the firings that were asked for heed a pause like the others. */
  public void withdrawRequests() {
    rows.change("UPDATE weir_firings SET forced = 0 WHERE settled = 0 AND");
  }

  /**
   * Gives it to a run. From here on no other run can publish it.
   *
   * @param inputs a digest of what it will read, if that is known
   */
  public void begin(Firing firing, String run, Optional<String> inputs, Instant now) {
    List<String> tried = new ArrayList<>(firing.inputs());
    inputs.ifPresent(
        digest -> {
          tried.remove(digest);
          tried.add(0, digest);
        });
    rows.update(
        firing.slot(),
        "state = 'RUNNING', settled = 0, not_before = NULL, note = '', run_id = ?, attempts = ?,"
            + " inputs = ?, tried_at = ?",
        run,
        firing.state() == State.WAITING ? firing.attempts() + 1 : 1,
        String.join(" ", tried.subList(0, Math.min(tried.size(), INPUTS_KEPT))),
        now);
  }

  /** Settles the firings for earlier moments, whose work one for this moment takes over. */
  public void supersede(Slot slot) {
    if (!slot.isWindow()) {
      rows.change(
          "UPDATE weir_firings SET settled = 1, not_before = NULL,"
              + " state = CASE WHEN state = 'WAITING' THEN 'SKIPPED' ELSE state END"
              + EARLIER_MOMENTS
              + " settled = 0 AND forced = 0 AND",
          slot.start());
    }
  }

  /** Skips the firings for the moments before a time that still wait to be tried. */
  public void passOver(Instant time) {
    rows.change(
        "UPDATE weir_firings SET settled = 1, not_before = NULL, state = 'SKIPPED'"
            + EARLIER_MOMENTS
            + " settled = 0 AND state = 'WAITING' AND forced = 0 AND published_by IS NULL AND",
        time);
  }

  /** Names the run that stands for it, after an attempt that made none. */
  public void ranAs(Slot slot, @Nullable String run) {
    rows.update(slot, "run_id = ?", run);
  }

  /** Notes that a run publishes it. It stays with that run until its exports are written. */
  public void publish(Slot slot, String run, Instant now) {
    rows.update(slot, "published_by = ?, published_at = ?, attempts = 1, exported = 0", run, now);
    turn(slot, run);
    rows.change("UPDATE weir_jobs SET last_published = ? WHERE", run);
    new Coverage(rows).add(slot);
    if (!slot.isWindow()) {
      supersede(slot);
      rows.change(
          "UPDATE weir_firings SET published_at = ?"
              + EARLIER_MOMENTS
              + " published_at IS NULL AND",
          now,
          slot.start());
    }
    rows.change(
        "UPDATE weir_firings SET reported = 1"
            + " WHERE reported = 0 AND deadline IS NOT NULL AND published_at <= deadline AND");
  }

  /** Notes that a run which is held or fails publishes a part of it. */
  public void publishPart(Slot slot, String run) {
    rows.update(slot, "partial_run = ?", run);
  }

  public void exported(Slot slot, int count) {
    rows.update(slot, "exported = ?", count);
  }

  /** Ends an attempt. A held or failed firing stays open, unless it was only a command's. */
  public void end(Firing firing, State state, String note) {
    boolean staysOpen =
        (state == State.HELD || state == State.FAILED) && firing.cause() != Firing.Cause.COMMAND;
    rows.update(
        firing.slot(),
        "state = ?, settled = ?, forced = 0, not_before = NULL, note = ?",
        state,
        staysOpen ? 0 : 1,
        note);
  }

  /** Settles a window that other firings have published, so that it counts for no SLA. */
  public void skip(Slot slot) {
    rows.update(slot, "state = 'SKIPPED', settled = 1, deadline = NULL, note = ''");
  }

  /** Has it tried again at a time. */
  public void retry(Slot slot, Instant notBefore, String note) {
    rows.update(slot, "state = 'WAITING', forced = 0, not_before = ?, note = ?", notBefore, note);
  }

  /** Takes it from its run, which can then publish nothing, as if that had not begun. */
  public void release(Firing firing) {
    if (firing.cause() == Firing.Cause.COMMAND) {
      end(firing, State.CANCELLED, "");
    } else {
      rows.update(firing.slot(), "state = 'WAITING', attempts = attempts - 1");
    }
  }

  /**
   * A window of a schedule is due again once it has been rolled back. A command's backfill stops
   * short of redoing it.
   */
  void reverse(Firing firing, String rollback) {
    Slot slot = firing.slot();
    turn(slot, rollback);
    if (firing.publishedBy() == null) {
      rows.update(slot, "state = 'PUBLISHED', settled = 1, published_by = ?, note = ''", rollback);
      new Coverage(rows).add(slot);
      return;
    }
    boolean isDue = firing.cause() == Firing.Cause.WINDOW;
    rows.update(
        slot,
        "state = ?, settled = ?, published_by = NULL, attempts = 0",
        isDue ? State.WAITING : State.ROLLED_BACK,
        isDue ? 0 : 1);
    new Coverage(rows).remove(slot);

    rows.change(
        "UPDATE weir_backfills SET driver = 'NOBODY' WHERE driver = 'COMMAND' AND starts < ? AND ends > ? AND",
        slot.end(),
        slot.start());
  }

  private void turn(Slot slot, String run) {
    rows.update(slot, "turned_by = ?, turns = turns || ' ' || ?", run, run);
  }
}
