package dev.weir.run;

import dev.weir.base.NodeStatus;
import dev.weir.engine.Session;
import dev.weir.load.Seeds;
import dev.weir.plan.Recipe;
import dev.weir.project.manifest.Seed;
import java.util.List;

/** Turns a seed into its table. */
record SeedStep(Attempt attempt, Session session, StepReport report) {
  NodeStatus run(Seed seed) {
    return attempt.buildOrReuse(
        seed.relation(),
        Recipe.ofSeed(seed, attempt.target()),
        () -> report.rowsIn(Seeds.load(seed, attempt.loadContext(session, List.of()))));
  }
}
