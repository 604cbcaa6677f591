package dev.weir.lake.jobs;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.weir.base.Slot;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One occasion on which a job is to run. It may take several runs, of which one at most publishes.
 *
 * @param forced whether somebody has asked for it now, so that it waits for nothing
 * @param notBefore when a failed attempt is followed by the next
 * @param deadline by when the job's SLA wants it published
 * @param run the latest run that was made for it
 * @param partialRun the latest run that published a part of it
 * @param publishedAt also set where a later firing did its work
 * @param exported how many of the job's exports have been written
 * @param inputs digests of the latest inputs with which it was tried
 * @param note why it waits, or how it last failed; empty if there is nothing to say
 */
public record Firing(
    String job,
    Slot slot,
    Cause cause,
    State state,
    @JsonIgnore boolean forced,
    Instant dueAt,
    @Nullable Instant notBefore,
    @Nullable Instant deadline,
    int attempts,
    @Nullable Instant triedAt,
    @Nullable String run,
    @JsonIgnore @Nullable String partialRun,
    @Nullable String publishedBy,
    @Nullable Instant publishedAt,
    @JsonIgnore int exported,
    @JsonIgnore List<String> inputs,
    String note) {

  /** What made a firing. The names are stored, so none is renamed. */
  public enum Cause {
    /**
     * {@code weir build --job} or {@code weir backfill}, which the scheduler does not follow up.
     */
    COMMAND,
    /** {@code weir jobs run}, or the console. */
    REQUEST,
    CRON,
    WINDOW,
    ARRIVAL,
    UPSTREAM,
    CONDITION,
    BACKFILL
  }

  /** Where a firing stands. The names are stored, so none is renamed. */
  public enum State {
    WAITING,
    RUNNING,
    PUBLISHED,
    HELD,
    FAILED,
    CANCELLED,
    /** Another firing took its place. */
    SKIPPED,
    ROLLED_BACK
  }
}
