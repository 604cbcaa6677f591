package dev.weir.ops.drill;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.NodeResult;
import dev.weir.base.NodeStatus;
import dev.weir.base.Problem;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.ops.drill.DrillReport.Lag;
import dev.weir.ops.drill.DrillReport.Movement;
import dev.weir.ops.drill.DrillReport.Outcome;
import dev.weir.ops.drill.DrillReport.Price;
import dev.weir.ops.drill.DrillReport.Result;
import dev.weir.ops.drill.DrillReport.Trial;
import dev.weir.ops.drill.Injector.Injection;
import dev.weir.ops.drill.Rehearsals.Checkpoint;
import dev.weir.ops.drill.Rehearsals.Checks;
import dev.weir.plan.Command;
import dev.weir.project.loads.LoadDefinition;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The runs of one load's drill: its past is replayed, the latest delivery is built clean, and then
 * once with each fault.
 *
 * @param approved the names of the deliveries that a person had to let in
 */
record Trials(
    Rehearsals rehearsals,
    Pipeline pipeline,
    LoadDefinition load,
    List<Recording> deliveries,
    Map<Fault, Optional<Injection>> injections,
    Set<String> approved,
    Consumer<String> progress) {
  private static final int REPLAYED = 12;

  /** A check's objection, or an error. */
  private record Stop(String check, String node) {}

  DrillReport run() {
    int last = deliveries.size() - 1;
    int firstReplayed = Math.max(1, deliveries.size() - REPLAYED);
    Map<String, String> falseHolds = new LinkedHashMap<>();
    progress.accept("%s: replaying %d deliveries.".formatted(load.name(), deliveries.size()));
    catchUp(deliveries.subList(0, firstReplayed));
    Checkpoint beforePrevious = rehearsals.checkpoint();
    for (int number = firstReplayed; number < last; number++) {
      if (number == last - 1 && injections.containsKey(Fault.LATE)) {
        require(
            rehearsals.run(load, List.of(deliveries.get(number - 1)), Command.BUILD, Checks.OFF));
        beforePrevious = rehearsals.checkpoint();
      }
      replay(deliveries.get(number), falseHolds);
    }
    require(rehearsals.run(load, List.of(deliveries.get(last - 1)), Command.BUILD, Checks.OFF));
    Checkpoint before = rehearsals.checkpoint();

    Recording latest = deliveries.get(last);
    RunRecord unchecked = require(build(before, latest, Checks.OFF));
    ServedTables served = rehearsals.served(pipeline.served(), unchecked);
    RunRecord checked = build(before, latest, Checks.ON);
    served.ignoreWhatDiffersIn(
        checked.status() == RunStatus.PUBLISHED
            ? checked
            : require(build(before, latest, Checks.OFF)));
    noteHold(latest, checked, falseHolds);

    List<Trial> trials = new ArrayList<>();
    for (Injection injection : injections.values().stream().flatMap(Optional::stream).toList()) {
      progress.accept("%s: %s.".formatted(load.name(), injection.what()));
      Checkpoint start =
          injection.fault() == Fault.LATE ? beforeLate(beforePrevious, injection) : before;
      Result off =
          judge(build(start, injection.delivery(), Checks.OFF), unchecked, injection, served);
      Result on = judge(build(start, injection.delivery(), Checks.ON), checked, injection, served);
      trials.add(
          new Trial(
              injection.fault(),
              injection.what(),
              off,
              on,
              on.outcome() == Outcome.MISSED ? injection.suggestion() : null));
    }
    return new DrillReport(
        load.name(),
        latest.name(),
        latest.rows(),
        deliveries.size(),
        pipeline.served().stream().map(Object::toString).toList(),
        trials,
        injections.entrySet().stream()
            .filter(each -> each.getValue().isEmpty())
            .map(Map.Entry::getKey)
            .toList(),
        new Price(
            trials.stream().mapToLong(trial -> trial.checksOn().goodRowsBlocked()).sum(),
            trials.stream().mapToLong(trial -> trial.checksOn().rowsReprocessed()).sum(),
            milliseconds(unchecked),
            milliseconds(checked),
            Math.max(0, milliseconds(checked) - milliseconds(unchecked)),
            deliveries.size() - firstReplayed,
            falseHolds));
  }

  /** The state that the late fault meets: with the latest delivery, if an older one follows it. */
  private Checkpoint beforeLate(Checkpoint beforePrevious, Injection injection) {
    Recording latest = deliveries.get(deliveries.size() - 1);
    if (injection.delivery().equals(latest)) {
      return beforePrevious;
    }
    require(build(beforePrevious, latest, Checks.OFF));
    return rehearsals.checkpoint();
  }

  /** A replacing load takes all that is due for one delivery. */
  private void catchUp(List<Recording> old) {
    boolean replaces = load.mode() == LoadDefinition.Mode.REPLACE;
    for (List<Recording> due : replaces ? old.stream().map(List::of).toList() : List.of(old)) {
      require(rehearsals.run(load, due, Command.LOAD, Checks.OFF));
    }
  }

  private void replay(Recording delivery, Map<String, String> falseHolds) {
    RunRecord run = rehearsals.run(load, List.of(delivery), Command.LOAD, Checks.ON);
    if (run.status() != RunStatus.PUBLISHED) {
      noteHold(delivery, run, falseHolds);
      rehearsals.approve(run);
      require(rehearsals.run(load, List.of(delivery), Command.LOAD, Checks.OFF));
    }
  }

  private void noteHold(Recording delivery, RunRecord run, Map<String, String> falseHolds) {
    if (!approved.contains(delivery.name())) {
      stops(run).stream()
          .findFirst()
          .ifPresent(stop -> falseHolds.put(delivery.name(), stop.check()));
    }
  }

  private RunRecord build(Checkpoint start, Recording delivery, Checks checks) {
    rehearsals.goBackTo(start);
    return rehearsals.run(load, List.of(delivery), Command.BUILD, checks);
  }

  /** What also stops the clean delivery has not caught the fault. */
  private Result judge(RunRecord run, RunRecord clean, Injection injection, ServedTables served) {
    List<String> warnings =
        run.findings().stream()
            .filter(finding -> !finding.holds())
            .map(Finding::check)
            .filter(
                check -> clean.findings().stream().noneMatch(each -> each.check().equals(check)))
            .distinct()
            .toList();
    List<Stop> stops = stops(run);
    Stop first =
        stops.stream().filter(stop -> !stops(clean).contains(stop)).findFirst().orElse(null);
    if (first == null && !stops.isEmpty()) {
      // The run is held for another reason, so it shows nothing of what would be served.
      rehearsals.approve(run);
      run = rehearsals.run(load, List.of(injection.delivery()), Command.BUILD, Checks.OFF);
    }
    if (first == null) {
      List<Movement> moved = served.movedBy(run);
      Outcome outcome = moved.isEmpty() ? Outcome.ABSORBED : Outcome.MISSED;
      return new Result(outcome, null, null, Lag.UNDEFINED, warnings, moved, 0, 0);
    }
    long read =
        run.nodes().stream()
            .filter(node -> node.status() != NodeStatus.REUSED)
            .mapToLong(node -> Objects.requireNonNullElse(node.rowsIn(), 0L))
            .sum();
    return new Result(
        Outcome.CAUGHT,
        first.check(),
        first.node(),
        new Lag(pipeline.stagesTo(first.node())),
        warnings,
        List.of(),
        injection.goodRows(),
        Math.max(read, injection.delivery().rows()));
  }

  /** The nearest to the load first. */
  private List<Stop> stops(RunRecord run) {
    List<Stop> stops = new ArrayList<>();
    run.findings().stream()
        .filter(Finding::holds)
        .forEach(finding -> stops.add(new Stop(finding.check(), finding.node())));
    run.nodes().stream()
        .filter(node -> node.status() == NodeStatus.FAILED)
        .forEach(node -> stops.add(new Stop("error", node.name())));
    stops.sort(Comparator.comparing(stop -> pipeline.stagesTo(stop.node())));
    return stops;
  }

  /** A run over clean rows without checks, which nothing can be measured without. */
  private RunRecord require(RunRecord run) {
    if (run.status() == RunStatus.PUBLISHED) {
      return run;
    }
    List<String> causes = new ArrayList<>();
    Optional.ofNullable(run.problem()).ifPresent(problem -> causes.add(problem.message()));
    for (NodeResult node : run.nodes()) {
      Optional.ofNullable(node.problem())
          .ifPresent(problem -> causes.add(node.name() + ": " + problem.message()));
    }
    run.findings().stream()
        .filter(Finding::holds)
        .forEach(finding -> causes.add(finding.message()));
    throw Problem.of(
            ErrorCode.INVALID_DATA,
            "The drill of %s cannot go on: its clean deliveries do not build.",
            load.name())
        .withDetails(causes)
        .withHint("See that `weir build` passes with the project as it is now.")
        .toException();
  }

  private static long milliseconds(RunRecord run) {
    Instant start =
        run.nodes().stream()
            .map(NodeResult::startedAt)
            .min(Comparator.naturalOrder())
            .orElseThrow();
    return Duration.between(start, Objects.requireNonNull(run.finishedAt())).toMillis();
  }
}
