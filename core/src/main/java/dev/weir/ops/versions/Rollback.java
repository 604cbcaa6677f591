package dev.weir.ops.versions;

import dev.weir.base.Decision;
import dev.weir.base.ErrorCode;
import dev.weir.base.NodeKind;
import dev.weir.base.NodeResult;
import dev.weir.base.NodeStatus;
import dev.weir.base.Phrases;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import dev.weir.lake.Lake;
import dev.weir.lake.Stage;
import dev.weir.lake.refs.Commit;
import dev.weir.ops.Runs;
import dev.weir.run.Runner;
import dev.weir.run.UnattendedUpkeep;
import dev.weir.run.Workspace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Undoes a run, and the later runs that built on it, in one commit. */
public final class Rollback {
  private final Workspace workspace;
  private final Request request;
  private final Lake lake;
  private final Committer committer;
  private final RunRecord run;
  private final Set<LaterRun> accepted = new HashSet<>();
  private List<String> paused = List.of();

  /**
   * What is asked for.
   *
   * @param rejection why the run's deliveries are refused; empty if they are to be loaded again
   * @param consent whether later runs may be undone too
   * @param arguments the command line, for the record
   */
  public record Request(
      String run,
      Optional<String> rejection,
      Predicate<List<LaterRun>> consent,
      List<String> arguments,
      Guard guard) {}

  /** Keeps what is undone from being done again unasked. */
  @FunctionalInterface
  public interface Guard {
    /** Called inside the rollback's transaction. It gives the names of the jobs that it paused. */
    List<String> pause(Lake lake, Set<RelationName> undone, String run);
  }

  /**
   * A later change that built on the run.
   *
   * @param run null for another program's write
   * @param through the relations to be undone that it wrote or read
   */
  public record LaterRun(@Nullable String run, List<String> through) {}

  /**
   * What was done.
   *
   * @param id the rollback's own run; null if there was nothing left to undo
   * @param loads those that took deliveries in during the run
   * @param decisions the rejections that were made, or taken back
   */
  public record Outcome(
      @Nullable String id,
      String run,
      List<LaterRun> laterRuns,
      List<Effects.Changed> changes,
      List<Effects.Stale> stale,
      List<String> loads,
      List<Decision> decisions,
      List<String> pausedJobs) {}

  private Rollback(Workspace workspace, Request request, Lake lake, Committer committer) {
    this.workspace = workspace;
    this.request = request;
    this.lake = lake;
    this.committer = committer;
    this.run = lake.history().requireOwn(request.run());
  }

  public static Outcome perform(Workspace workspace, Request request) {
    // The run is looked up first, so that a mistaken command makes no lake.
    Runs.findOwn(workspace, request.run());
    try (Lake lake = Lake.openForWriting(workspace.settings().lake());
        UnattendedUpkeep afterwards =
            new UnattendedUpkeep(workspace, lake, UnattendedUpkeep.Extent.NEW_TABLES);
        Committer committer = new Committer(workspace, request.arguments(), lake)) {
      return committer.untilSettled(new Rollback(workspace, request, lake, committer)::attempt);
    }
  }

  private Optional<Outcome> attempt(Stage stage) {
    Undoing undoing = new Undoing(lake, commit(), stage.base());
    if (undoing.isDone()) {
      List<Decision> rejected = rejections(undoing, run.id());
      lake.decisions().add(rejected);
      return Optional.of(
          new Outcome(
              null, run.id(), List.of(), List.of(), List.of(), List.of(), rejected, List.of()));
    }
    List<Decision> decisions = new ArrayList<>(rejections(undoing, stage.runId()));
    List<LaterRun> later = undoing.dependents().stream().map(Rollback::describe).toList();
    requireConsent(later);
    List<String> undone = new ArrayList<>(List.of(run.id()));
    later.stream().map(LaterRun::run).filter(Objects::nonNull).forEach(undone::add);
    decisions.addAll(
        0, new Rejections(workspace, stage.runId()).reversing(undone, lake.decisions().list()));
    undoing.stage(stage);
    Effects effects = Effects.of(stage);
    if (!committer.publish(
        stage,
        effects,
        record ->
            lake.publishRollback(
                stage, record, undone, decisions, () -> follow(stage, undone, decisions)))) {
      return Optional.empty();
    }
    return Optional.of(
        new Outcome(
            stage.runId(),
            run.id(),
            later,
            effects.changes(),
            effects.stale(),
            loads(),
            decisions,
            paused));
  }

  /**
   * No job loads a rejected delivery again, or undoes what the undoing of a rollback brings back.
   */
  private void follow(Stage stage, List<String> undone, List<Decision> decisions) {
    lake.jobs(Runner.owner(workspace.settings())).reverse(undone, stage.runId());
    boolean isSafe =
        decisions.stream().anyMatch(decision -> decision.verdict() == Decision.Verdict.REJECTED)
            || run.arguments().indexOf("rollback") == 0;
    paused = isSafe ? List.of() : request.guard().pause(lake, stage.changed(), run.id());
  }

  private List<Decision> rejections(Undoing undoing, String id) {
    return request
        .rejection()
        .map(
            reason ->
                new Rejections(workspace, id).between(undoing.before(), undoing.after(), reason))
        .orElse(List.of());
  }

  private List<String> loads() {
    return run.nodes().stream()
        .filter(node -> node.kind() == NodeKind.LOAD && node.status() == NodeStatus.BUILT)
        .map(NodeResult::name)
        .toList();
  }

  private Commit commit() {
    Long id = run.commit();
    if (id == null) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT,
              "Run %s published nothing, so there is nothing to undo.",
              run.id())
          .withHint(
              lake.refs()
                  .lastRun(lake.line())
                  .map(
                      last ->
                          "The last run that changed the lake is %1$s: `weir rollback %1$s` undoes it."
                              .formatted(last.run()))
                  .orElse("No run has changed the lake."))
          .toException();
    }
    if (!lake.line().isMain() && id < lake.refs().branch(lake.line().name()).base()) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "Run %s has been merged into main.", run.id())
          .withHint("Roll the merge back there. `weir runs --branch main` lists it.")
          .toException();
    }
    lake.refs().requireKept(id, "The state after run " + run.id(), lake.line());
    return lake.refs().findCommit(id).orElseThrow();
  }

  private void requireConsent(List<LaterRun> later) {
    if (!accepted.containsAll(later) && !request.consent().test(later)) {
      throw Problem.of(
              ErrorCode.LAKE_CONFLICT,
              "Later work built on run %s, so nothing was undone.",
              run.id())
          .withDetails(later.stream().map(Rollback::sentence).toList())
          .withHint("Add --yes to undo that too.")
          .toException();
    }
    accepted.addAll(later);
  }

  /** Says what a later run has to do with the one to undo. */
  public static String sentence(LaterRun later) {
    String tables = Phrases.some(later.through());
    return later.run() == null
        ? "Another program wrote to " + tables + "."
        : "Run " + later.run() + " wrote or read " + tables + ".";
  }

  private static LaterRun describe(Undoing.Dependent dependent) {
    return new LaterRun(
        dependent.run().isEmpty() ? null : dependent.run(),
        dependent.through().stream().map(RelationName::toString).toList());
  }
}
