package dev.weir.jobs;

import dev.weir.base.Cancellation;
import dev.weir.base.Event;
import dev.weir.base.Slot;
import dev.weir.plan.RunRequest;
import dev.weir.project.jobs.Job;
import dev.weir.run.Workspace;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Turns a firing into the run that {@code weir build --job} would make of it. The command line has
 * the one implementation, so a job runs alike by hand and by schedule.
 */
@FunctionalInterface
public interface Launcher {
  Launch prepare(Order order);

  /**
   * @param after the run that has published a part of the firing, if one has
   * @param sources where the project's files are read
   */
  record Order(
      Job job,
      Slot slot,
      Optional<String> after,
      Path sources,
      Event.Listener listener,
      Cancellation cancellation) {}

  /** A run that has yet to begin. Its id is the workspace's. */
  record Launch(Workspace workspace, RunRequest request) {
    /** The same, where another run follows an error, so that nobody is told of that yet. */
    Launch retried() {
      return new Launch(workspace, request.with(RunRequest.Option.RETRIED));
    }
  }
}
