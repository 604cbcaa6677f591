package dev.weir.jobs;

import dev.weir.base.Cancellation;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import java.util.List;
import java.util.Optional;

/** Tells of a broken edit and of its mending. For one thread at a time. */
final class Breakage {
  private final JobScheduler.Setup setup;
  private final Cancellation closing;
  private Optional<Problem> seen = Optional.empty();
  private Optional<Problem> told = Optional.empty();

  Breakage(JobScheduler.Setup setup, Cancellation closing) {
    this.setup = setup;
    this.closing = closing;
  }

  /**
   * Looks at the project, and tells whether it has changed. A mistake is told when it is seen for
   * the second time, since a deployment that is half done looks broken too.
   */
  boolean check() {
    ProjectVersion before = setup.projects().version();
    setup.projects().refresh();
    Optional<Problem> problem = setup.projects().problem();
    boolean lasts = problem.equals(seen);
    seen = problem;
    if (problem.isPresent() && lasts && !problem.equals(told)) {
      told = problem;
      setup
          .log()
          .on(
              new Event.Warning(
                  problem
                      .get()
                      .withDetails(
                          List.of("The last good version of the project keeps running."))));
      setup.observer().projectBroken(setup.workspace(closing), problem.get());
    } else if (problem.isEmpty() && told.isPresent()) {
      told = problem;
      setup.log().on(new Event.Note("The project is mended."));
    }
    return !lasts || !setup.projects().version().equals(before);
  }
}
