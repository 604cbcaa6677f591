package dev.weir.jobs;

import dev.weir.base.Slot;
import dev.weir.lake.jobs.Firing;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A backfill as it stands.
 *
 * @param step the length of a piece, in words
 * @param current the first piece that is not done, if it has been begun
 */
public record BackfillStatus(
    String id,
    String job,
    Slot range,
    String step,
    ZoneId zone,
    State state,
    int pieces,
    int done,
    @Nullable Firing current,
    String user,
    Instant createdAt) {

  /** Where a backfill stands. To start it again is to resume it. */
  public enum State {
    WAITING,
    RUNNING,
    HELD,
    FAILED,
    STOPPED,
    DONE
  }
}
