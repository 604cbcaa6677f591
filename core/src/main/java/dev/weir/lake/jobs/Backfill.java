package dev.weir.lake.jobs;

import dev.weir.base.Age;
import dev.weir.base.Slot;
import java.time.Instant;
import java.time.ZoneId;

/**
 * A range of time that is filled piece by piece. Which pieces are done is told by the job's {@link
 * Coverage}.
 *
 * @param step the length of a piece
 */
public record Backfill(
    String id,
    String job,
    Slot range,
    Age step,
    ZoneId zone,
    Driver driver,
    String user,
    Instant createdAt) {

  /** Who sees to the next piece. The names are stored, so none is renamed. */
  public enum Driver {
    /** A {@code weir backfill}, for as long as that lives. */
    COMMAND,
    SCHEDULER,
    /** It is done, or has been stopped. */
    NOBODY
  }
}
