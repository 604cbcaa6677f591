package dev.weir.lake.locks;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.time.Duration;

/** The wait between two tries. */
public final class Pause {
  private Pause() {}

  public static void of(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw Problem.of(ErrorCode.CANCELLED, "The run was stopped while it waited for the lake.")
          .toException(interruption);
    }
  }
}
