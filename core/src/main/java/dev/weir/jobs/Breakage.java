package dev.weir.jobs;

import dev.weir.base.Cancellation;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.lake.Lake;
import dev.weir.lake.jobs.JobStore;
import dev.weir.lake.jobs.StoredJob;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.run.Runner;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells of a broken edit and of its mending. For one thread at a time. */
final class Breakage {
  private final JobScheduler.Setup setup;
  private final Cancellation closing;
  private Optional<Problem> seen = Optional.empty();
  private Optional<Problem> told = Optional.empty();
  private @Nullable String shared;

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
    share(
        told.map(mistake -> setup.projects().current().settings().secrets().mask(mistake.text()))
            .orElse(""));
    return !lasts || !setup.projects().version().equals(before);
  }

  /** Lets commands on any machine see what this server has found. */
  private void share(String text) {
    if (text.equals(shared)) {
      return;
    }
    ProjectSettings settings = setup.projects().current().settings();
    try (Lake lake = Lake.openForWriting(settings.lake())) {
      JobStore store = lake.jobs(Runner.owner(settings));
      StoredJob project = store.job(Jobs.PROJECT);
      if (!project.state().note().equals(text)) {
        store.write(() -> project.note(text));
      }
    }
    shared = text;
  }
}
