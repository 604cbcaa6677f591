package dev.weir.run;

import dev.weir.base.Event;
import dev.weir.base.Phrases;
import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import dev.weir.base.WeirException;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeVersion;
import dev.weir.lake.LockHolder;
import dev.weir.lake.Locks;
import dev.weir.lake.upkeep.Owners;
import dev.weir.plan.Planner;
import dev.weir.plan.RunRequest;
import dev.weir.project.Project;
import dev.weir.project.manifest.Node;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.run.alert.RunWatch;
import java.util.Optional;
import java.util.Set;

/** Starts a run: everything that can go wrong before a run exists goes wrong here. */
public final class Runner {
  private Runner() {}

  /**
   * Runs to the end, whatever becomes of the nodes, and gives the run's record.
   *
   * @throws WeirException if the run could not start; then nothing is recorded
   */
  public static RunRecord run(Workspace workspace, RunRequest request) {
    return run(workspace, request, Witness.NONE);
  }

  /** The same for a run whose publishing has to be noted without fail. */
  public static RunRecord run(Workspace workspace, RunRequest request, Witness witness) {
    return run(workspace, request, Optional.empty(), witness);
  }

  /** As {@link #run}, for a run that consists of one task and the tests of what it changes. */
  public static RunRecord perform(Workspace workspace, RunRequest request, Task task) {
    return run(workspace, request, Optional.of(task), Witness.NONE);
  }

  private static RunRecord run(
      Workspace workspace, RunRequest request, Optional<Task> task, Witness witness) {
    try {
      return execute(workspace, request, task, witness);
    } catch (WeirException failure) {
      RunWatch.couldNotStart(workspace, request, failure.problem());
      throw failure;
    }
  }

  private static RunRecord execute(
      Workspace given, RunRequest request, Optional<Task> task, Witness witness) {
    Journal journal = new Journal(given);
    Workspace workspace = given.heardBy(journal);
    try (DuckDbStartup engine = workspace.startEngine(request)) {
      Event.Listener listener = workspace.listener();
      Project parsed = Project.parse(workspace.settings(), listener);
      Planner planner = new Planner(parsed, request, listener);
      Project project = parsed.selecting(planner.selected().stream().map(Node::id).toList());
      try (Lake lake = Lake.openForWriting(workspace.settings().lake());
          UnattendedUpkeep afterwards =
              new UnattendedUpkeep(workspace, lake, UnattendedUpkeep.Extent.LAKE);
          RunWatch alerts = new RunWatch(workspace, lake, project.manifest());
          Journal reporting = journal.reportingTo(lake);
          Locks locks = lock(workspace, lake, planner.writes())) {
        LakeVersion published = lake.current();
        TargetGuard.check(project, planner.writes(), published);
        lake.upkeep().owners().claim(owner(project), planner.writes());
        alerts.begin(request);
        RunContext context =
            new RunContext(
                workspace,
                request,
                project,
                lake,
                new CompiledFiles(project),
                task,
                journal,
                witness);
        return new Run(context, planner).execute(engine, published);
      }
    }
  }

  /** Under whose name a project's runs build their tables. */
  public static Owners.Owner owner(Project project) {
    return owner(project.settings());
  }

  public static Owners.Owner owner(ProjectSettings settings) {
    return new Owners.Owner(settings.name(), settings.target().name());
  }

  /** Takes the relations that a run will write, and says for whom it has to wait. */
  public static Locks lock(Workspace workspace, Lake lake, Set<RelationName> writes) {
    return lake.lock(
        workspace.runId(),
        workspace.user(),
        writes,
        workspace.cancellation(),
        holder -> workspace.listener().on(new Event.Note(waitingFor(holder))));
  }

  private static String waitingFor(LockHolder holder) {
    return "Waiting for run %s (%s, process %d), which is writing %s."
        .formatted(
            holder.runId(), holder.user(), holder.process(), Phrases.some(holder.relations(), 1));
  }
}
