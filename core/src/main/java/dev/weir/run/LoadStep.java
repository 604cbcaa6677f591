package dev.weir.run;

import dev.weir.base.Decision;
import dev.weir.base.NodeStatus;
import dev.weir.load.LoadOutcome;
import dev.weir.load.Loader;
import dev.weir.model.statement.Statements;
import dev.weir.project.manifest.Source;
import java.util.List;

/** Runs the load that fills a source. */
record LoadStep(Attempt attempt, Statements statements, StepReport report) {
  NodeStatus run(Source source) {
    List<Decision> decisions = attempt.run().lake().decisions().list(source.name());
    LoadOutcome outcome =
        Loader.run(
            source.load().orElseThrow(),
            source.relation(),
            attempt.loadContext(statements.session(), decisions));
    report.ledger(outcome.ledger());
    report.wrote(outcome.staged());
    outcome.findings().forEach(report::found);
    if (!outcome.notes().isEmpty()) {
      report.remark(String.join(" ", outcome.notes()));
    }
    return switch (outcome.status()) {
      case LOADED -> NodeStatus.BUILT;
      case NOTHING_NEW -> NodeStatus.REUSED;
      case HELD -> NodeStatus.HELD;
    };
  }
}
