package dev.weir.jobs;

import dev.weir.lake.jobs.JobState;
import java.util.Optional;

/**
 * What a trigger says.
 *
 * @param mark what it is on about; an empty text if it is off, and absent if that cannot be told
 * @param waiting why it fires nothing, if it does not
 */
record Signal(Optional<String> mark, String waiting) {
  static Signal on(String mark) {
    return new Signal(
        Optional.of(mark), "What has arrived has been tried, and nothing has come since.");
  }

  static Signal off(String waiting) {
    return new Signal(Optional.of(""), waiting);
  }

  static Signal unknown(String why) {
    return new Signal(Optional.empty(), why);
  }

  boolean isOn() {
    return !mark.orElse("").isEmpty();
  }

  /** Whether it is on, about something other than what the job last fired on. */
  boolean isNew(JobState state) {
    return isOn() && !mark.orElseThrow().equals(state.seen());
  }
}
