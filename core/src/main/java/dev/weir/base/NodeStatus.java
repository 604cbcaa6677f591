package dev.weir.base;

/** How one node of a run ended. */
public enum NodeStatus {
  /** Computed in this run. For a test: run, and passed or only warned. */
  BUILT,
  /** Nothing that it depends on had changed, so its earlier result stands. */
  REUSED,
  /** A check said no. */
  HELD,
  /** An error stopped it. */
  FAILED,
  /** Not tried, because a node above it was held or failed, or the run was stopped. */
  SKIPPED;

  public boolean passed() {
    return this == BUILT || this == REUSED;
  }
}
