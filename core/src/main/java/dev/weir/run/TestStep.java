package dev.weir.run;

import dev.weir.base.NodeStatus;
import dev.weir.check.DataTests;
import dev.weir.model.statement.Statements;
import dev.weir.plan.Recipe;
import dev.weir.project.manifest.DataTest;
import java.util.Objects;

/** Runs a data test, unless it has already passed on the same rows. */
record TestStep(Attempt attempt, Statements statements, StepReport report) {
  NodeStatus run(DataTest test) {
    return attempt.withRecipe(test, statements, report, recipe -> check(test, recipe));
  }

  private NodeStatus check(DataTest test, Recipe recipe) {
    if (attempt.earlier().hasPassed(test, recipe)) {
      report.rows(0);
      return NodeStatus.REUSED;
    }
    String subject = attempt.project().manifest().node(test.attachedTo().orElse(test.id())).name();
    DataTests.Outcome outcome =
        DataTests.run(test, Objects.requireNonNull(recipe.sql()), subject, statements.session());
    report.rows(outcome.failures());
    outcome.finding().ifPresent(report::found);
    if (outcome.finding().isEmpty() && outcome.failures() == 0) {
      attempt.earlier().passed(test, recipe);
    }
    return NodeStatus.BUILT;
  }
}
