package dev.weir.run;

import dev.weir.base.RunRecord;
import dev.weir.lake.Lake;

/** Notes that a run publishes, in the very transaction that publishes it. */
@FunctionalInterface
public interface Witness {
  Witness NONE = (lake, outcome) -> {};

  /**
   * Not called if the run changes nothing. To throw a problem is to publish nothing.
   *
   * @param outcome held or failed where only a part of the run goes out
   */
  void publishing(Lake lake, RunRecord outcome);
}
