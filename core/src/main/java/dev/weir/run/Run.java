package dev.weir.run;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Finding;
import dev.weir.base.NodeResult;
import dev.weir.base.NodeStatus;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.base.WeirException;
import dev.weir.check.ViewCheck;
import dev.weir.engine.Engine;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.lake.PublishResult;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.plan.Plan;
import dev.weir.plan.Planner;
import dev.weir.plan.PublishedViews;
import dev.weir.plan.RunRequest;
import dev.weir.plan.Verdicts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run, from its first record to its last: build on the side, check, then publish or hold. */
final class Run {
  /**
   * The run holds the locks on what it writes, so only a busy writer of its inputs uses these up.
   */
  private static final int ATTEMPTS = 3;

  private final RunContext context;
  private final Workspace workspace;
  private final RunRequest request;
  private final Planner planner;
  private final Lake lake;
  private final Event.Listener listener;
  private final List<Stage> stages = new ArrayList<>();
  private List<NodeResult> nodes = List.of();
  private List<Finding> findings = List.of();

  Run(RunContext context, Planner planner) {
    this.context = context;
    this.workspace = context.workspace();
    this.request = context.request();
    this.lake = context.lake();
    this.planner = planner;
    Event.Listener artifacts = new RunResults(context.project(), request, context.compiled());
    this.listener =
        event -> {
          workspace.listener().on(event);
          artifacts.on(event);
        };
  }

  RunRecord execute(DuckDbStartup engine) {
    lake.history().start(record(RunStatus.RUNNING, null, null));
    RunRecord outcome;
    try {
      outcome = attemptUntilSettled(engine);
    } catch (WeirException failure) {
      outcome = record(RunStatus.FAILED, null, failure.problem());
    } finally {
      stages.forEach(Stage::discard);
    }
    lake.history().finish(outcome);
    listener.on(new Event.RunFinished(outcome));
    return outcome;
  }

  private RunRecord attemptUntilSettled(DuckDbStartup firstEngine) {
    Optional<RunRecord> outcome = attempt(firstEngine);
    while (outcome.isEmpty()) {
      try (DuckDbStartup engine = workspace.startEngine()) {
        outcome = attempt(engine);
      }
    }
    return outcome.get();
  }

  /** Empty if the lake moved under the attempt. The next one takes over what is still valid. */
  private Optional<RunRecord> attempt(DuckDbStartup startup) {
    EarlierWork earlier = new EarlierWork(lake, List.copyOf(stages), request);
    Stage stage = lake.stage(workspace.runId());
    stages.add(stage);
    Plan plan = planner.plan(stage.base());
    listener.on(new Event.RunStarted(record(RunStatus.RUNNING, null, null), plan.steps().size()));

    Engine engine = startup.bind(stage);
    StepRunner steps =
        new StepRunner(new Attempt(context, stage, engine, earlier, workspace.clock().instant()));
    Map<String, StepOutcome> outcomes = new Scheduler(context, listener, steps::run).execute(plan);
    Verdicts verdicts = judge(plan, outcomes, stage);
    workspace.cancellation().check();
    findings = Stream.concat(findings.stream(), brokenViews(stage, engine).stream()).toList();
    earlier.rememberPassedTests();

    RunStatus status = verdicts.runStatus(request.command());
    boolean isWhole = status == RunStatus.PUBLISHED || status == RunStatus.PASSED;
    Long commit = null;
    if (isWhole || request.has(RunRequest.Option.PUBLISH_PASSED)) {
      PublishResult result = publish(stage, plan, verdicts.passed(), outcomes, status);
      if (result instanceof PublishResult.Conflict conflict) {
        announce(conflict);
        return Optional.empty();
      }
      commit = result instanceof PublishResult.Committed committed ? committed.commit() : null;
    }
    if (!isWhole) {
      stage.save();
    }
    return Optional.of(record(status, commit, null));
  }

  private Verdicts judge(Plan plan, Map<String, StepOutcome> outcomes, Stage stage) {
    Map<String, NodeStatus> statuses = new HashMap<>();
    outcomes.forEach((id, outcome) -> statuses.put(id, outcome.result().status()));
    Verdicts verdicts = new Verdicts(plan, statuses, stage.changed());
    nodes =
        outcomes.values().stream()
            .map(StepOutcome::result)
            .map(result -> result.withStatus(verdicts.finalStatus(result.id())))
            .toList();
    findings = outcomes.values().stream().flatMap(outcome -> outcome.findings().stream()).toList();
    return verdicts;
  }

  private List<Finding> brokenViews(Stage stage, Engine engine) {
    Set<RelationName> reshaped =
        stage.changed().stream()
            .filter(name -> stage.base().find(name).isPresent())
            .filter(name -> !columns(stage, name).equals(columns(stage.base(), name)))
            .collect(Collectors.toSet());
    if (reshaped.isEmpty()) {
      return List.of();
    }
    try (Session session = engine.session()) {
      return new PublishedViews(context.project().manifest(), stage.base(), reshaped)
          .nodes().stream()
              .filter(view -> !planner.writes().contains(view.relation()))
              .flatMap(view -> ViewCheck.run(view, session).stream())
              .toList();
    }
  }

  private static Optional<Object> columns(Relations relations, RelationName name) {
    return relations.find(name).map(relation -> relation.schema().asStruct());
  }

  private PublishResult publish(
      Stage stage,
      Plan plan,
      Set<String> passed,
      Map<String, StepOutcome> outcomes,
      RunStatus status) {
    Set<RelationName> written = new HashSet<>();
    Set<RelationName> read = new HashSet<>();
    outcomes.forEach(
        (id, outcome) -> {
          if (passed.contains(id)) {
            written.addAll(outcome.wrote());
          }
          if (passed.contains(id)
              || !Collections.disjoint(plan.guarded().getOrDefault(id, Set.of()), passed)) {
            read.addAll(outcome.read());
          }
        });
    return lake.publish(stage, written, read, record(status, null, null));
  }

  private void announce(PublishResult.Conflict conflict) {
    String moved =
        conflict.moved().stream().map(RelationName::toString).collect(Collectors.joining(", "));
    if (stages.size() == ATTEMPTS) {
      throw Problem.of(
              ErrorCode.LAKE_CONFLICT,
              "Another writer changed %s during each of %d attempts, so nothing was published.",
              moved,
              ATTEMPTS)
          .withHint("Run again when that writer is done.")
          .toException();
    }
    listener.on(
        new Event.Note("Another writer changed " + moved + ". Building again what that affects."));
  }

  private RunRecord record(RunStatus status, @Nullable Long commit, @Nullable Problem problem) {
    return new RunRecord(
        workspace.runId(),
        status,
        request.arguments(),
        workspace.settings().target().name(),
        workspace.user(),
        !request.has(RunRequest.Option.NO_CHECKS),
        workspace.settings().options().startedAt(),
        status == RunStatus.RUNNING ? null : workspace.clock().instant(),
        commit,
        nodes,
        findings,
        problem);
  }
}
