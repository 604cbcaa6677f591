package dev.weir.run;

import dev.weir.base.RelationName;
import dev.weir.check.Proofs;
import dev.weir.engine.QueryFacts;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Provenance;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.lake.StagedWork;
import dev.weir.model.incremental.KeptKey;
import dev.weir.plan.Recipe;
import dev.weir.plan.RunRequest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.settings.Target;
import dev.weir.write.Companions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds results that need not be computed again: published, left staged, or tests that passed. */
final class EarlierWork {
  private final Lake lake;
  private final List<Stage> attempts;
  private final boolean enabled;
  private final Map<String, Provenance> passedBefore;
  private final Map<String, Provenance> passedNow = new ConcurrentHashMap<>();
  private final Map<RelationName, KeptKey> keptKeys = new ConcurrentHashMap<>();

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

  /** False if every shortcut is off. */
  boolean isEnabled() {
    return enabled;
  }

  /** The versions on which a test last passed, if it was then the same test. */
  Optional<Map<RelationName, String>> lastPassed(Node test, String basis) {
    return lastPass(test).filter(pass -> basis.equals(pass.fingerprint())).map(Provenance::inputs);
  }

  boolean hasPassedOn(Node test, Map<RelationName, String> versions) {
    return lastPass(test).filter(pass -> pass.inputs().equals(versions)).isPresent();
  }

  /** A node's recipe, if its last result was made by it. Its query then needs no analysis. */
  Optional<Recipe> recall(SqlNode node, String sql, Stage stage, Target target) {
    Optional<Relation> own =
        node instanceof RelationNode built ? stage.find(built.relation()) : Optional.empty();
    return own.map(Relation::provenance)
        .or(() -> lastPass(node))
        .map(last -> new TreeSet<>(last.inputs().keySet()))
        .filter(names -> names.stream().noneMatch(name -> mayBeHidden(name, stage, target)))
        .map(names -> Recipe.ofQuery(node, sql, new QueryFacts(names, true), stage, target))
        .filter(recipe -> own.map(recipe::made).orElseGet(() -> hasPassed(node, recipe)));
  }

  /** A name without a schema is looked for in the target's schema before {@code main}. */
  private static boolean mayBeHidden(RelationName name, Stage stage, Target target) {
    RelationName nearer = new RelationName(target.schema(), name.name());
    return name.schema().equalsIgnoreCase("main")
        && !nearer.equals(name)
        && stage.find(nearer).isPresent();
  }

  private Optional<Provenance> lastPass(Node test) {
    return Optional.ofNullable(passedBefore.get(test.id()));
  }

  boolean hasPassed(Node test, Recipe recipe) {
    return recipe.is(passedBefore.get(test.id()));
  }

  /** Notes what a write of this attempt has shown of a table's key. */
  void kept(RelationName table, KeptKey key) {
    keptKeys.put(table, key);
  }

  /** What the write that gave a table its present rows has shown of a column. */
  Optional<KeptKey> keptKey(LakeTable table, String column) {
    return Optional.ofNullable(keptKeys.get(table.name()))
        .filter(key -> key.version().equals(table.dataVersion()))
        .filter(key -> Proofs.column(table, key.column()).equals(Proofs.column(table, column)));
  }

  /** Notes a test that found no failing row. */
  void passed(Node test, Recipe recipe) {
    if (recipe.repeatable()) {
      passedNow.put(test.id(), recipe.pass());
    }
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
