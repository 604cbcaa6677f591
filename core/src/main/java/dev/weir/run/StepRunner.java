package dev.weir.run;

import dev.weir.base.EngineChoice;
import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.NodeKind;
import dev.weir.base.NodeStatus;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.check.contract.AbandonedContract;
import dev.weir.engine.Session;
import dev.weir.model.statement.StatementScope;
import dev.weir.model.statement.Statements;
import dev.weir.plan.Step;
import dev.weir.project.compile.RunSoFar;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Operation;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Snapshot;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.UnitTest;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs single steps of one attempt. Several threads may use it at once. */
record StepRunner(Attempt attempt, StatementScope scope, TestShortcuts shortcuts) {
  static final String STOPPED = "the run was stopped";

  /** A problem ends in the outcome. Only a bug is thrown. */
  StepOutcome run(Step step, RunSoFar soFar) {
    return on(attempt.project().engineOf(step.node())).runHere(step, soFar);
  }

  private StepRunner on(EngineChoice engine) {
    return new StepRunner(attempt.on(engine), scope, shortcuts);
  }

  private StepOutcome runHere(Step step, RunSoFar soFar) {
    Node node = step.node();
    StepReport report = new StepReport(node.id(), node.name(), step.kind(), attempt.run());
    return guard(
        report,
        node.location(),
        statements -> {
          Supplier<NodeStatus> work = () -> dispatch(node, statements, report, soFar);
          if (!(node instanceof RelationNode built)) {
            return work.get();
          }
          if (built instanceof Model) {
            attempt.dropIfAnew(built.relation());
          }
          NodeStatus status =
              new SampleGate(built, attempt, report)
                  .around(() -> new PiiGate(built, attempt, statements, report).around(work));
          report.wrote(List.of(built.relation()));
          attempt.rowCount(built.relation()).ifPresent(report::rows);
          if (status != NodeStatus.REUSED
              && attempt.stage().findTable(built.relation()).isPresent()) {
            report.weigh(attempt.stage());
          }
          return status;
        });
  }

  StepOutcome run(Task task) {
    return on(task.engine(attempt.project())).runHere(task);
  }

  private StepOutcome runHere(Task task) {
    StepReport report = new StepReport(task.name(), task.name(), NodeKind.HOOK, attempt.run());
    return guard(
        report,
        null,
        statements -> {
          task.run(attempt.project(), statements);
          report.wrote(attempt.stage().changed());
          return NodeStatus.BUILT;
        });
  }

  StepOutcome run(Recheck contract) {
    return on(attempt.project().engineOf(contract.model())).runHere(contract);
  }

  private StepOutcome runHere(Recheck contract) {
    StepReport report =
        new StepReport(contract.id(), contract.name(), NodeKind.TEST, attempt.run());
    return guard(
        report,
        contract.model().location(),
        statements -> {
          contract.run(attempt, statements, report);
          return NodeStatus.BUILT;
        });
  }

  StepOutcome run(AbandonedContract abandoned) {
    StepReport report =
        new StepReport(abandoned.id(), abandoned.name(), NodeKind.TEST, attempt.run());
    new AbandonmentGate(abandoned, attempt).enforce(report);
    return report.end(NodeStatus.BUILT);
  }

  private StepOutcome guard(
      StepReport report, @Nullable Location place, Function<Statements, NodeStatus> work) {
    report.runsOn(attempt.target().engine().kind());
    try (Session session = attempt.session()) {
      Statements statements = scope.open(session);
      NodeStatus status;
      try (statements) {
        status = work.apply(statements);
      } finally {
        report.wrote(statements.wrote());
        report.read(statements.read());
        report.reached(session);
        statements.deferred().forEach(report::onPublish);
      }
      return report.end(status);
    } catch (WeirException failure) {
      Problem problem = failure.problem();
      if (problem.code() == ErrorCode.CANCELLED) {
        return report.skip(STOPPED);
      }
      return report.fail(problem.orAt(place));
    }
  }

  private NodeStatus dispatch(Node node, Statements statements, StepReport report, RunSoFar soFar) {
    if (node instanceof Source source) {
      return new LoadStep(attempt, statements, report).run(source);
    }
    if (node instanceof Seed seed) {
      return new SeedStep(attempt, statements, report).run(seed);
    }
    if (node instanceof Snapshot snapshot) {
      return new SnapshotStep(attempt, statements, report).run(snapshot);
    }
    if (node instanceof DataTest test) {
      return new TestStep(attempt, shortcuts, statements, report).run(test);
    }
    if (node instanceof UnitTest test) {
      return new UnitTestStep(attempt, statements.session(), report).run(test);
    }
    if (node instanceof Operation hook) {
      return new HookStep(attempt, statements).run(hook, soFar);
    }
    return new ModelStep(attempt, statements, report).run((Model) node);
  }
}
