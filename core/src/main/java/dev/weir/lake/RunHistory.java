package dev.weir.lake;

import dev.weir.base.RunRecord;
import java.util.List;
import java.util.Optional;

/** The record of every run. */
public final class RunHistory {
  /** Records a run as running. If its lake closes or its process dies first, it reads as failed. */
  public void start(RunRecord run) { throw new UnsupportedOperationException(); }

  /** Stores a run's final record. A commit that the run has published stays in it. */
  public void finish(RunRecord run) { throw new UnsupportedOperationException(); }

  /** The newest runs, newest first. */
  public List<RunRecord> list(int limit) { throw new UnsupportedOperationException(); }

  /** Finds a run by its id, or the newest by the word {@code last}. */
  public Optional<RunRecord> find(String idOrLast) { throw new UnsupportedOperationException(); }

  /** As {@link #find}, with a problem for the user if there is no such run. */
  public RunRecord require(String idOrLast) { throw new UnsupportedOperationException(); }
}
