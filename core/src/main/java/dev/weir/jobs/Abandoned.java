package dev.weir.jobs;

import dev.weir.lake.jobs.Firing;
import dev.weir.lake.jobs.Firing.State;
import dev.weir.lake.jobs.JobStore;
import dev.weir.lake.jobs.StoredJob;
import dev.weir.lake.jobs.Turns;
import dev.weir.project.jobs.Job;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Frees the firings whose processes have died. */
final class Abandoned {
  /** A firing that keeps killing its server is given up after so many deaths beyond its retries. */
  private static final int TAKEOVERS = 2;

  private static final String NOTE = "The process that ran it ended.";

  private Abandoned() {}

  /** Tells whether there were any among the open firings of a job. */
  static boolean free(Job job, List<Firing> open, JobStore store, Instant now) {
    List<Firing> dead =
        open.stream().filter(firing -> FiringRun.isAbandoned(firing, store)).toList();
    StoredJob stored = store.job(job.name());
    for (Firing firing : dead) {
      store.write(
          () -> {
            if (stored.firings().find(firing.slot()).equals(Optional.of(firing))) {
              free(job, firing, stored.turns(), now);
            }
          });
    }
    return !dead.isEmpty();
  }

  private static void free(Job job, Firing firing, Turns turns, Instant now) {
    if (firing.publishedBy() != null && firing.exported() >= job.exports().size()) {
      turns.end(firing, State.PUBLISHED, "");
    } else if (firing.cause() == Firing.Cause.COMMAND
        || firing.attempts() > job.retries() + TAKEOVERS) {
      turns.end(firing, State.FAILED, NOTE);
    } else {
      turns.retry(firing.slot(), now, NOTE);
    }
  }
}
