package dev.weir.server.state;

import dev.weir.base.Cancellation;
import dev.weir.base.Problem;
import dev.weir.cli.Hosting;
import dev.weir.ops.Inspection;
import dev.weir.project.Project;
import dev.weir.run.Workspace;
import dev.weir.server.access.Caller;
import java.util.Optional;

/** The project as its files last parsed. */
public final class Projects {
  private final Hosting hosting;

  public Projects(Hosting hosting) {
    this.hosting = hosting;
  }

  /** The same object until the files change. */
  public Project current() {
    return hosting.projects().current();
  }

  /** What is wrong with the files, while an earlier version stands in for them. */
  public Optional<Problem> problem() {
    return hosting.projects().problem();
  }

  /** The last good project with an engine over its lake. The caller closes it. */
  public Inspection inspect(Caller caller) {
    return new Inspection(workspace(caller), current());
  }

  /** A workspace for one operation, which is recorded under the caller's name. */
  public Workspace workspace(Caller caller) {
    return new Workspace(
        current().settings(), hosting.log(), new Cancellation(), hosting.clock(), caller.name());
  }
}
