package dev.weir.server.report;

import org.jspecify.annotations.Nullable;

/**
 * How one table stands.
 *
 * @param reason why it is stale; otherwise empty
 * @param run the run that holds it, failed on it or is working on it
 */
public record Health(State state, String reason, @Nullable String run) {

  /** The first of these that is true of a table is its state. */
  public enum State {
    RUNNING,
    HELD,
    FAILED,
    /** The lake does not have it yet. */
    UNBUILT,
    /**
     * Past its freshness limit, behind its inputs, or below a table that is held, failed or stale.
     */
    STALE,
    FRESH,
    /** The lake is not meant to have it, as with an ephemeral model. */
    UNSTORED
  }

  static Health of(State state) {
    return new Health(state, "", null);
  }

  static Health stale(String reason) {
    return new Health(State.STALE, reason, null);
  }
}
