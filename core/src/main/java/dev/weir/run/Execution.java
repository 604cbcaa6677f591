package dev.weir.run;

import dev.weir.base.Deferred;
import dev.weir.base.Event;
import dev.weir.base.Finding;
import dev.weir.base.NodeKind;
import dev.weir.base.RelationName;
import dev.weir.check.contract.AbandonedContract;
import dev.weir.model.statement.StatementScope;
import dev.weir.plan.Plan;
import dev.weir.plan.Planner;
import dev.weir.plan.Step;
import dev.weir.project.compile.RunSoFar;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.settings.ProjectSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Takes one attempt through its phases: the task, the opening hooks, the nodes, the closing hooks,
 * and last the tests and contracts of whatever was changed on the side. Use it once.
 */
final class Execution {
  private final Attempt attempt;
  private final Plan plan;
  private final Event.Listener listener;
  private final StepRunner runner;
  private final Map<String, StepOutcome> outcomes = new LinkedHashMap<>();
  private final Set<RelationName> changedOnTheSide = new HashSet<>();
  private final List<Deferred> deferred = new ArrayList<>();
  private boolean framePassed = true;

  Execution(Attempt attempt, Plan plan, Event.Listener listener) {
    this.attempt = attempt;
    this.plan = plan;
    this.listener = listener;
    attempt
        .engine()
        .addDatabases(
            attempt.project().manifest().nodes(RelationNode.class).stream()
                .map(node -> node.definition().address().database())
                .distinct()
                .toList());
    ProjectSettings settings = attempt.project().settings();
    this.runner =
        new StepRunner(
            attempt,
            new StatementScope(attempt.stage(), listener, settings.directory(), settings.lake()),
            new TestShortcuts(attempt, plan.guarded().keySet()));
  }

  void execute(Planner planner) {
    attempt.run().task().ifPresent(this::perform);
    frame(plan.opening());
    boolean started = framePassed;
    schedule(plan.steps(), started);
    framePassed &= schedule(plan.closing(), started);
    if (started) {
      frame(
          planner.recheck(changedOnTheSide, attempt.stage()).stream()
              .filter(this::isOpen)
              .toList());

      ContractSweep sweep = new ContractSweep(attempt, outcomes(), changedOnTheSide);
      framePassed &= !sweep.exposesRefusedView();
      sweep.due().forEach(this::recheck);
      RunContext run = attempt.run();
      AbandonedContract.dueIn(
              plan, run.request(), run.project(), run.lake(), attempt.stage().base())
          .stream()
          .filter(abandoned -> abandoned.superseding().isEmpty() || isPublishing(abandoned))
          .forEach(this::recheck);
    }
  }

  /** How each step ended, by id, in the order of the plan. */
  Map<String, StepOutcome> outcomes() {
    return Collections.unmodifiableMap(outcomes);
  }

  /** Whether all that surrounds the nodes passed. If not, no part of the run may be published. */
  boolean framePassed() {
    return framePassed;
  }

  /** Makes the deferred changes of the steps that were published. */
  void publishDeferred(Set<String> published) {
    for (String id : outcomes.keySet().stream().filter(published::contains).toList()) {
      for (Deferred change : Objects.requireNonNull(outcomes.get(id)).deferred()) {
        deferred.remove(change);
        change.publish();
      }
    }
  }

  /** Drops the deferred changes that have not been made. */
  void discardDeferred() {
    deferred.forEach(Deferred::discard);
    deferred.clear();
  }

  private void perform(Task task) {
    StepOutcome outcome =
        alone(
            new Event.NodeStarted(task.name(), task.name(), NodeKind.HOOK), () -> runner.run(task));
    changedOnTheSide.addAll(outcome.wrote());
    framePassed = outcome.result().status().passed();
  }

  private void recheck(Recheck contract) {
    Event.NodeStarted start = new Event.NodeStarted(contract.id(), contract.name(), NodeKind.TEST);
    framePassed &= alone(start, () -> runner.run(contract)).result().status().passed();
  }

  private void recheck(AbandonedContract abandoned) {
    Event.NodeStarted start =
        new Event.NodeStarted(abandoned.id(), abandoned.name(), NodeKind.TEST);
    framePassed &= alone(start, () -> runner.run(abandoned)).result().status().passed();
  }

  /** A contract leaves its table only in the commit that publishes its new major version. */
  private boolean isPublishing(AbandonedContract abandoned) {
    return abandoned.superseding().stream().anyMatch(model -> outcomes.containsKey(model.id()))
        && outcomes.values().stream().allMatch(outcome -> outcome.result().status().passed());
  }

  /** Runs a step that is not in the plan. */
  private StepOutcome alone(Event.NodeStarted start, Supplier<StepOutcome> step) {
    listener.on(start);
    StepOutcome outcome = step.get();
    listener.on(new Event.NodeFinished(outcome.result(), outcome.findings()));
    keep(outcome);
    return outcome;
  }

  /** A test that has already held the run, or was skipped, has nothing to add. */
  private boolean isOpen(Step test) {
    StepOutcome earlier = outcomes.get(test.id());
    return earlier == null || earlier.result().status().passed();
  }

  private void frame(List<Step> steps) {
    framePassed &= schedule(steps, true);
  }

  private boolean schedule(List<Step> steps, boolean started) {
    if (steps.isEmpty()) {
      return true;
    }
    Map<String, Finding> findings = new HashMap<>();
    outcomes.forEach((id, outcome) -> outcome.findings().forEach(each -> findings.put(id, each)));
    RunSoFar soFar =
        new RunSoFar(
            outcomes.values().stream()
                .map(StepOutcome::result)
                .filter(result -> result.kind() != NodeKind.LOAD && result.kind() != NodeKind.HOOK)
                .toList(),
            findings,
            attempt.run().compiled().all());
    Scheduler scheduler = new Scheduler(attempt.run(), listener, step -> runner.run(step, soFar));
    List<StepOutcome> ended =
        started ? scheduler.execute(steps) : scheduler.skip(steps, "on-run-start failed");
    for (int index = 0; index < steps.size(); index++) {
      keep(ended.get(index));
      Set<RelationName> written = new HashSet<>(ended.get(index).wrote());
      if (steps.get(index).node() instanceof RelationNode node) {
        written.remove(node.relation());
      }
      changedOnTheSide.addAll(written);
    }
    return ended.stream().allMatch(outcome -> outcome.result().status().passed());
  }

  private void keep(StepOutcome outcome) {
    outcomes.put(outcome.result().id(), outcome);
    deferred.addAll(outcome.deferred());
  }
}
