package dev.weir.load.guard;

/** How a load's deliveries relate to each other. */
public enum Flow {
  /** Files that each add rows. */
  FILES,
  /** Whatever a source has gained since the last run, so a batch may end anywhere. */
  STREAM,
  /** Each delivery stands for the whole table. */
  SNAPSHOTS
}
