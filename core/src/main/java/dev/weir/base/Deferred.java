package dev.weir.base;

/**
 * A change outside the lake that must show only if the run publishes. One method is called, once.
 */
public interface Deferred {
  /** Makes the change, just after the lake commit. */
  void publish();

  /** Cleans up after a change that will not be made. */
  void discard();
}
