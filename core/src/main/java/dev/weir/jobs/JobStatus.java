package dev.weir.jobs;

import dev.weir.lake.jobs.Firing;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A job as it stands.
 *
 * @param trigger when it fires, in words
 * @param next when its cron or window is next due; null for other jobs
 * @param waitsFor why it is not running, in words; empty if it only awaits its next time
 * @param last its latest firing that has been tried
 * @param open how many of its firings are running, waiting, held or failed
 * @param sla null if it has none
 */
public record JobStatus(
    String name,
    String description,
    String trigger,
    ZoneId zone,
    State state,
    @Nullable Instant next,
    String waitsFor,
    @Nullable Firing last,
    int open,
    @Nullable Attainment sla) {

  /** What a job waits for while no scheduler runs. */
  public static final String UNSERVED = "No `weir serve` is running for this target.";

  /** The first of these that is true of a job is its state. */
  public enum State {
    RUNNING,
    PAUSED,
    HELD,
    FAILED,
    /** A firing is due, and waits for something. */
    WAITING,
    IDLE
  }
}
