package dev.weir.jobs;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * How often a job has published in time, over the firings that the history keeps.
 *
 * @param within the SLA, in words
 * @param overdue those of the missed firings that are still open
 */
public record Attainment(String within, long met, long missed, long overdue) {
  /** From 0 to 1; null until a firing has met or missed the SLA. */
  @JsonProperty
  public @Nullable Double share() {
    return met + missed == 0 ? null : (double) met / (met + missed);
  }
}
