package dev.weir.run;

import dev.weir.base.NodeStatus;
import dev.weir.model.statement.Statements;
import dev.weir.project.compile.RunSoFar;
import dev.weir.project.manifest.Operation;

/** Runs one hook of {@code on-run-start} or {@code on-run-end}. */
record HookStep(Attempt attempt, Statements statements) {
  NodeStatus run(Operation hook, RunSoFar soFar) {
    if (hook.moment() == Operation.Moment.START) {
      statements.shareSettings();
    }
    statements.execute(
        attempt.project().compiler().runHook(hook, soFar, attempt.warehouse(statements)));
    return NodeStatus.BUILT;
  }
}
