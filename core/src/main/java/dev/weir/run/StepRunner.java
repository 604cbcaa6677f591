package dev.weir.run;

import dev.weir.base.ErrorCode;
import dev.weir.base.NodeStatus;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.plan.Step;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Source;
import java.util.List;

/** Runs single steps of one attempt. Several threads may use it at once. */
record StepRunner(Attempt attempt) {
  static final String STOPPED = "the run was stopped";

  /** A problem ends in the outcome. Only a bug is thrown. */
  StepOutcome run(Step step) {
    StepReport report = new StepReport(step, attempt.run());
    try (Session session = attempt.engine().session()) {
      NodeStatus status = dispatch(step.node(), session, report);
      if (step.node() instanceof RelationNode node) {
        report.wrote(List.of(node.relation()));
        attempt.rowCount(node.relation()).ifPresent(report::rows);
      }
      return report.end(status);
    } catch (WeirException failure) {
      Problem problem = failure.problem();
      if (problem.code() == ErrorCode.CANCELLED) {
        return report.skip(STOPPED);
      }
      return report.fail(problem.location() == null ? problem.at(step.node().location()) : problem);
    }
  }

  private NodeStatus dispatch(Node node, Session session, StepReport report) {
    if (node instanceof Source source) {
      return new LoadStep(attempt, session, report).run(source);
    }
    if (node instanceof Seed seed) {
      return new SeedStep(attempt, session, report).run(seed);
    }
    if (node instanceof DataTest test) {
      return new TestStep(attempt, session, report).run(test);
    }
    return new ModelStep(attempt, session, report).run((Model) node);
  }
}
