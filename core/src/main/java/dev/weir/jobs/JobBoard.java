package dev.weir.jobs;

import dev.weir.base.Age;
import dev.weir.base.Slot;
import dev.weir.jobs.JobStatus.State;
import dev.weir.lake.jobs.Firing;
import dev.weir.lake.jobs.Firings;
import dev.weir.lake.jobs.JobState;
import dev.weir.lake.jobs.JobStore;
import dev.weir.lake.jobs.StoredJob;
import dev.weir.project.jobs.Job;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Tells where a job stands, from the catalog alone. */
record JobBoard(JobStore store, Instant now, boolean isServed) {
  JobStatus status(Job job) {
    StoredJob stored = store.job(job.name());
    JobState state = stored.state();
    List<Firing> open = stored.firings().open();
    List<Firing> alive =
        open.stream().filter(firing -> !FiringRun.isAbandoned(firing, store)).toList();
    Optional<Firing> last = stored.firings().lastTried();
    Optional<Firing> stuck =
        first(alive, Firing.State.HELD)
            .or(() -> first(alive, Firing.State.FAILED))
            .or(() -> open.isEmpty() ? last.filter(JobBoard::isTrouble) : Optional.empty());
    State standing;
    String why;
    if (first(alive, Firing.State.RUNNING).isPresent()) {
      standing = State.RUNNING;
      why = Objects.requireNonNullElse(state.pause(), "");
    } else if (state.pause() != null) {
      standing = State.PAUSED;
      why = state.pause();
    } else if (stuck.isPresent()) {
      standing = stuck.get().state() == Firing.State.HELD ? State.HELD : State.FAILED;
      why = trouble(stuck.get());
    } else if (!open.isEmpty()) {
      standing = State.WAITING;
      why = isServed ? waiting(open.get(0), job) : JobStatus.UNSERVED;
    } else {
      standing = State.IDLE;
      why = job.when().isOnDemand() ? "" : isServed ? state.note() : JobStatus.UNSERVED;
    }
    return new JobStatus(
        job.name(),
        job.description(),
        job.when().describe(),
        job.zone(),
        standing,
        state.pause() == null ? job.when().next(now).orElse(null) : null,
        why,
        last.orElse(null),
        open.size(),
        job.sla().map(within -> attainment(within, stored)).orElse(null));
  }

  private Attainment attainment(Age within, StoredJob stored) {
    Firings.Punctuality counts = stored.firings().punctuality(now);
    return new Attainment(within.toString(), counts.met(), counts.missed(), counts.overdue());
  }

  private static boolean isTrouble(Firing firing) {
    return firing.state() == Firing.State.HELD || firing.state() == Firing.State.FAILED;
  }

  private static Optional<Firing> first(List<Firing> firings, Firing.State state) {
    return firings.stream().filter(firing -> firing.state() == state).findFirst();
  }

  private static String trouble(Firing firing) {
    if (firing.state() == Firing.State.HELD) {
      return "Run %s is held by %s. It waits for an answer, or for its input or the project to change."
          .formatted(firing.run(), firing.note());
    }
    if (firing.publishedBy() != null) {
      return "Run %s published, and an export failed: %s"
          .formatted(firing.publishedBy(), firing.note());
    }
    return (firing.run() == null ? "It could not start: " : "Run " + firing.run() + " failed: ")
        + firing.note();
  }

  private static String waiting(Firing firing, Job job) {
    Instant retry = firing.notBefore();
    if (retry == null) {
      return firing.note();
    }
    return "Attempt %d of %d follows at %s. The last one failed: %s"
        .formatted(
            firing.attempts() + 1,
            Math.max(job.retries(), firing.attempts()) + 1,
            Slot.at(retry.truncatedTo(ChronoUnit.SECONDS)).text(job.zone()),
            firing.note());
  }
}
