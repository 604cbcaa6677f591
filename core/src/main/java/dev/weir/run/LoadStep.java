package dev.weir.run;

import dev.weir.base.Decision;
import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Finding;
import dev.weir.base.NodeStatus;
import dev.weir.base.Problem;
import dev.weir.engine.BeyondEngine;
import dev.weir.engine.Session;
import dev.weir.load.LoadContext;
import dev.weir.load.LoadOutcome;
import dev.weir.load.Loader;
import dev.weir.load.Reload;
import dev.weir.model.statement.Statements;
import dev.weir.plan.RunRequest;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.manifest.NodeEngines;
import dev.weir.project.manifest.Source;
import dev.weir.project.yaml.Yaml;
import dev.weir.write.Rules;
import java.util.List;
import java.util.Optional;

/** Runs the load that fills a source. */
record LoadStep(Attempt attempt, Statements statements, StepReport report) {
  NodeStatus run(Source source) {
    List<Decision> decisions = attempt.run().lake().decisions().list(source.name());
    if (!statements.session().dialect().isDistributed()) {
      return run(source, attempt.loadContext(statements.session(), decisions));
    }
    try (Session embedded = attempt.engine().session()) {
      LoadContext here = attempt.loadContext(embedded, decisions);
      try {
        return run(source, here.on(statements.session()));
      } catch (BeyondEngine beyond) {
        fallBack(source, beyond.problem().message());
        return run(source, here);
      }
    }
  }

  /** A load that names the cluster itself must not end up on this machine. */
  private void fallBack(Source source, String reason) {
    Optional<Yaml> named = source.config().find(NodeEngines.ENGINE);
    if (named.isPresent()) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED, "%s cannot run on Spark, because %s.", source.name(), reason)
          .at(named.get().location())
          .withHint(
              "Without 'engine: spark', DuckDB loads what the cluster cannot, also under --engine spark.")
          .toException();
    }
    report.runsOn(EngineKind.DUCKDB);
    report.remark("Loaded by DuckDB, because " + reason);
    // It may take far longer here, so the user hears of it before it begins.
    attempt
        .run()
        .workspace()
        .listener()
        .on(new Event.Note("DuckDB takes over " + source.name() + ", which Spark cannot load."));
  }

  private NodeStatus run(Source source, LoadContext context) {
    RunRequest request = attempt.run().request();
    LoadDefinition whole = source.load().orElseThrow();
    LoadDefinition written =
        attempt.project().settings().options().sample().map(whole::sampling).orElse(whole);
    LoadDefinition load =
        written.withChecks(
            attempt.rules(source),
            request.has(RunRequest.Option.NO_CHECKS)
                ? written.guards().silenced()
                : written.guards());
    LoadOutcome outcome;
    if (request.has(RunRequest.Option.REPLAY)) {
      outcome = Loader.replay(load, source.relation(), context);
    } else if (request.has(RunRequest.Option.RELOAD)) {
      outcome =
          new Reload(load, source.relation(), context)
              .run(
                  request.has(RunRequest.Option.ACCEPT_LOSS)
                      ? Reload.Loss.ACCEPTED
                      : Reload.Loss.HOLDS);
    } else {
      outcome = Loader.run(load, source.relation(), context);
    }
    if (!load.rules().isEmpty()) {
      report.read(
          new Rules(context.session(), source.relation(), load.rules()).facts().relations());
    }
    report.ledger(outcome.ledger());
    report.filled(outcome.filled());
    report.wrote(outcome.staged());
    for (Finding finding : outcome.findings()) {
      report.found(
          Loader.isAboutColumns(finding)
              ? Downstream.addedTo(finding, source, attempt.project().manifest())
              : finding);
    }
    if (!outcome.notes().isEmpty()) {
      report.remark(String.join(" ", outcome.notes()));
    }
    NodeStatus status =
        switch (outcome.status()) {
          case LOADED -> NodeStatus.BUILT;
          case NOTHING_NEW -> NodeStatus.REUSED;
          case HELD -> NodeStatus.HELD;
        };
    return new RetainGate(source, attempt, context.session(), report).after(status, null);
  }
}
