package dev.weir.jobs;

import dev.weir.base.Cancellation;
import dev.weir.base.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells of a lake that stays away, and of its return. For one thread at a time. */
final class Outage {
  /** A database that restarts is back by then. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final JobScheduler.Setup setup;
  private final Cancellation closing;
  private @Nullable Instant since;
  private boolean isTold;

  Outage(JobScheduler.Setup setup, Cancellation closing) {
    this.setup = setup;
    this.closing = closing;
  }

  void missed(Problem problem) {
    Instant now = setup.clock().instant();
    since = Objects.requireNonNullElse(since, now);
    if (!isTold && !now.isBefore(since.plus(PATIENCE))) {
      isTold = true;
      setup.observer().lakeAway(setup.workspace(closing), problem);
    }
  }

  void reached() {
    since = null;
    if (isTold) {
      isTold = false;
      setup.observer().lakeBack(setup.workspace(closing));
    }
  }
}
