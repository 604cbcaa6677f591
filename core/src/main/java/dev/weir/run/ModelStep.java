package dev.weir.run;

import dev.weir.base.NodeStatus;
import dev.weir.model.ModelBuilder;
import dev.weir.model.statement.Statements;
import dev.weir.plan.Recipe;
import dev.weir.project.manifest.Model;
import java.util.Objects;

/** Builds a model, unless its earlier result still stands. */
record ModelStep(Attempt attempt, Statements statements, StepReport report) {
  NodeStatus run(Model model) {
    return attempt.withRecipe(
        model,
        statements,
        report,
        recipe -> {
          countInput(recipe);
          String sql = Objects.requireNonNull(recipe.sql());
          return attempt.buildOrReuse(
              model.relation(),
              recipe,
              () -> ModelBuilder.build(model, sql, statements.session(), attempt.stage()));
        });
  }

  /** Counts the rows of the tables that a query reads, itself or through views. */
  private void countInput(Recipe recipe) {
    recipe.inputs().keySet().stream()
        .flatMapToLong(name -> attempt.rowCount(name).stream())
        .reduce(Long::sum)
        .ifPresent(report::rowsIn);
  }
}
