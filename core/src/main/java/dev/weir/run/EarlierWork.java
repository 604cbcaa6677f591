package dev.weir.run;

import dev.weir.base.RelationName;
import dev.weir.lake.Lake;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.lake.StagedWork;
import dev.weir.plan.Recipe;
import dev.weir.plan.RunRequest;
import dev.weir.project.manifest.Node;
import dev.weir.write.Companions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds results that need not be computed again: published, left staged, or tests that passed. */
final class EarlierWork {
  private final Lake lake;
  private final List<Stage> attempts;
  private final boolean enabled;
  private final Map<String, String> passedBefore;
  private final Map<String, String> passedNow = new ConcurrentHashMap<>();

  /** {@code attempts} are this run's own stages that lost a race to publish. */
  EarlierWork(Lake lake, List<Stage> attempts, RunRequest request) {
    this.lake = lake;
    this.attempts = attempts;
    this.enabled = !request.has(RunRequest.Option.NO_REUSE);
    this.passedBefore = enabled ? lake.passedChecks().read() : Map.of();
  }

  /** Whether the stage now has what the recipe gives. It takes over staged work to that end. */
  boolean supply(Recipe recipe, RelationName name, Stage stage) {
    if (!enabled || !recipe.repeatable()) {
      return false;
    }
    if (isIn(stage, recipe, name)) {
      return true;
    }
    return Stream.<StagedWork>concat(attempts.stream(), lake.lastSaved(name).stream())
        .anyMatch(work -> isIn(work, recipe, name) && adopt(work, name, stage));
  }

  private static boolean adopt(StagedWork work, RelationName name, Stage stage) {
    if (!stage.adopt(work, name)) {
      return false;
    }
    Companions.of(name, work).forEach(companion -> stage.adopt(work, companion));
    return true;
  }

  private static boolean isIn(Relations relations, Recipe recipe, RelationName name) {
    return relations.find(name).filter(recipe::made).isPresent();
  }

  boolean hasPassed(Node test, Recipe recipe) {
    return recipe.is(passedBefore.get(test.id()));
  }

  /** Notes a test that found no failing row. */
  void passed(Node test, Recipe recipe) {
    recipe.fingerprint().ifPresent(print -> passedNow.put(test.id(), print));
  }

  /**
   * A fingerprint names its input's data versions, so it holds whether or not the run publishes.
   */
  void rememberPassedTests() {
    if (!passedNow.isEmpty()) {
      lake.passedChecks().record(passedNow);
    }
  }
}
