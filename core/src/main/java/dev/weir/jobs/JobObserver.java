package dev.weir.jobs;

import dev.weir.base.Problem;
import dev.weir.lake.Lake;
import dev.weir.lake.jobs.Firing;
import dev.weir.project.jobs.Job;
import dev.weir.run.Workspace;
import java.util.List;

/** Hears of the trouble that no run's record tells. Any thread may call it. */
public interface JobObserver {
  /**
   * Called once for firings that are not published by their deadline, inside the transaction that
   * notes this. So it may only write to that lake's catalog, and must begin no transaction.
   *
   * @param firings of one job, oldest first
   */
  default void missedSla(Workspace workspace, Lake lake, List<Firing> firings) {}

  /** A firing has had an attempt that no retry follows. */
  default void ended(Job job, FiringResult result, Workspace workspace) {}

  /** The scheduler has not reached its lake for a minute. */
  default void lakeAway(Workspace workspace, Problem problem) {}

  /** The end of that. */
  default void lakeBack(Workspace workspace) {}

  /** An edit has broken the project, and the last good version runs on. */
  default void projectBroken(Workspace workspace, Problem problem) {}
}
