package dev.weir.jobs;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * When something is next to be asked. Time counts by the scheduler's clock and by the machine's
 * steady one, whichever says so first, so that a clock which is set back stalls nothing.
 */
final class Pace {
  private volatile Instant due = Instant.MIN;
  private volatile long dueNanos = System.nanoTime();

  boolean isDue(Instant now) {
    return !now.isBefore(due) || System.nanoTime() - dueNanos >= 0;
  }

  void rest(Instant now, Duration pause) {
    dueNanos =
        System.nanoTime() + Math.min(TimeUnit.NANOSECONDS.convert(pause), Long.MAX_VALUE / 2);
    due = now.plus(pause);
  }

  /** Rests for at least a pause, and for so long that some work takes a hundredth of the time. */
  void restAfter(long workBeganNanos, Instant now, Duration least, Duration most) {
    Duration share = Duration.ofNanos(System.nanoTime() - workBeganNanos).multipliedBy(100);
    rest(now, Collections.max(List.of(least, Collections.min(List.of(share, most)))));
  }
}
