package dev.weir.jobs;

import dev.weir.lake.jobs.Firing;
import org.jspecify.annotations.Nullable;

/**
 * What a request to cancel has done.
 *
 * @param id of the run or the backfill
 * @param firing that which the run is for, if it is a job's
 */
public record Cancelled(String id, Effect effect, @Nullable Firing firing) {
  /** What became of it. */
  public enum Effect {
    /** The run has been asked to stop, which it does within a second or so. */
    STOPPING,
    /** The run had ended held or failed, and its firing is not tried again. */
    GIVEN_UP,
    BACKFILL_STOPPED
  }
}
