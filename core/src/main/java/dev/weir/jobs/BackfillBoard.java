package dev.weir.jobs;

import dev.weir.jobs.BackfillStatus.State;
import dev.weir.lake.jobs.Backfill;
import dev.weir.lake.jobs.Firing;
import dev.weir.lake.jobs.JobStore;
import dev.weir.lake.jobs.StoredJob;
import java.util.Optional;

/** Tells where backfills stand. */
record BackfillBoard(JobStore store) {
  BackfillStatus status(Pieces pieces) {
    Backfill backfill = pieces.backfill();
    StoredJob stored = store.job(backfill.job());
    Pieces.Tally tally = pieces.tally(stored);
    Optional<Firing> current =
        stored.firings().unexported(backfill.range()).stream()
            .findFirst()
            .or(tally::next)
            .flatMap(stored.firings()::find);
    return new BackfillStatus(
        backfill.id(),
        backfill.job(),
        backfill.range(),
        backfill.step().toString(),
        backfill.zone(),
        tally.next().isEmpty() && current.isEmpty() ? State.DONE : state(backfill, current),
        tally.pieces(),
        tally.done(),
        current.orElse(null),
        backfill.user(),
        backfill.createdAt());
  }

  private State state(Backfill backfill, Optional<Firing> current) {
    if (backfill.driver() == Backfill.Driver.COMMAND && store.isHeld(backfill.id())) {
      return State.RUNNING;
    }
    State idle = backfill.driver() == Backfill.Driver.SCHEDULER ? State.WAITING : State.STOPPED;
    return switch (current.map(Firing::state).orElse(Firing.State.WAITING)) {
      case HELD -> State.HELD;
      case FAILED -> State.FAILED;
      case RUNNING -> idle == State.WAITING ? State.RUNNING : idle;
      default -> idle;
    };
  }
}
