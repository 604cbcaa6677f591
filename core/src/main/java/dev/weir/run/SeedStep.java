package dev.weir.run;

import dev.weir.base.NodeStatus;
import dev.weir.engine.Session;
import dev.weir.load.Seeds;
import dev.weir.model.statement.Statements;
import dev.weir.plan.Recipe;
import dev.weir.project.manifest.Seed;
import java.util.List;

/** Turns a seed into its table. */
record SeedStep(Attempt attempt, Statements statements, StepReport report) {
  NodeStatus run(Seed seed) {
    NodeBuild build = new NodeBuild(seed, attempt, statements, report);
    Runnable load = () -> load(seed, build.session());
    return build.allOrNothing(
        () -> build.betweenHooks(() -> build.buildOrReuse(recipe(seed), load)));
  }

  /** A seed lies in the project, which no cluster sees. Its hooks still run on its own engine. */
  private void load(Seed seed, Session session) {
    if (session.dialect().isDistributed()) {
      try (Session embedded = attempt.engine().session()) {
        report.remark("read by DuckDB, as every seed is");
        load(seed, embedded);
      }
    } else {
      report.rowsIn(Seeds.load(seed, attempt.loadContext(session, List.of())));
    }
  }

  /** A hook's setting or type may change how the file's text is read. */
  private Recipe recipe(Seed seed) {
    Recipe recipe = Recipe.ofSeed(seed, attempt.target());
    boolean typed = seed.config().find("column_types").isPresent();
    return attempt.engine().isPristine()
            || (!typed && statements.session().analyse("select 1").repeatable())
        ? recipe
        : recipe.unrepeatable();
  }
}
