package dev.weir.ops;

import dev.weir.base.NodeKind;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeVersion;
import dev.weir.load.Loader;
import dev.weir.model.LakeWarehouse;
import dev.weir.plan.Plan;
import dev.weir.plan.Planner;
import dev.weir.plan.Recipe;
import dev.weir.plan.RunRequest;
import dev.weir.plan.Step;
import dev.weir.project.Project;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.settings.Target;
import dev.weir.run.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says what a run would do with each node, and why. It changes nothing. */
public final class Forecast {
  private static final int NAMED_FILES = 3;

  private final Project project;
  private final RunRequest request;
  private final Lake lake;
  private final LakeVersion published;
  private final Session session;
  private final Map<String, String> passedTests;

  /** For each node whose rows may change, the name of the node that the change starts from. */
  private final Map<String, String> causes = new HashMap<>();

  /** What a run does with a node. */
  public enum Action {
    LOAD,
    BUILD,
    TEST,
    REUSE
  }

  /**
   * One step of the plan. A node below a change is still reused if its input comes out the same.
   */
  public record Entry(String id, String name, NodeKind kind, Action action, String reason) {}

  private Forecast(
      Project project, RunRequest request, Lake lake, LakeVersion published, Session session) {
    this.project = project;
    this.request = request;
    this.lake = lake;
    this.published = published;
    this.session = session;
    this.passedTests = lake.passedChecks().read();
  }

  public static List<Entry> of(Workspace workspace, RunRequest request) {
    try (DuckDbStartup engine = workspace.startEngine();
        Lake lake = Lake.openForReading(workspace.settings().lake())) {
      Project project = Project.parse(workspace.settings(), workspace.listener());
      LakeVersion published = lake.current();
      Plan plan = new Planner(project, request, workspace.listener()).plan(published);
      try (Session session = engine.bind(published).session()) {
        return new Forecast(project, request, lake, published, session).entries(plan);
      }
    }
  }

  private List<Entry> entries(Plan plan) {
    Map<String, Step> steps = new HashMap<>();
    plan.steps().forEach(step -> steps.put(step.id(), step));
    List<Entry> entries = new ArrayList<>();
    for (Node node : project.manifest().nodes()) {
      Optional<String> above =
          node.parents().stream().filter(causes::containsKey).findFirst().map(causes::get);
      Step step = steps.get(node.id());
      if (step == null) {
        above
            .filter(cause -> passesChangesOn(node))
            .ifPresent(cause -> causes.put(node.id(), cause));
        continue;
      }
      Optional<String> reason = reasonToRun(node, above);
      if (reason.isPresent()) {
        causes.put(node.id(), node.name());
      }
      Action action = reason.isEmpty() ? Action.REUSE : actionFor(step.kind());
      entries.add(
          new Entry(node.id(), node.name(), step.kind(), action, reason.orElse("nothing changed")));
    }
    return entries;
  }

  /** A view or an ephemeral model shows its input's new rows without being built. */
  private static boolean passesChangesOn(Node node) {
    return node instanceof Model model && model.materialization() != Model.Materialization.TABLE;
  }

  private static Action actionFor(NodeKind kind) {
    return switch (kind) {
      case LOAD -> Action.LOAD;
      case TEST, UNIT_TEST -> Action.TEST;
      case SEED, SNAPSHOT, MODEL, HOOK -> Action.BUILD;
    };
  }

  private Optional<String> reasonToRun(Node node, Optional<String> above) {
    if (node instanceof Source source) {
      return pendingFiles(source);
    }
    if (node instanceof RelationNode built && published.find(built.relation()).isEmpty()) {
      return Optional.of("it is new");
    }
    if (request.has(RunRequest.Option.NO_REUSE)) {
      return Optional.of("--no-reuse");
    }
    if (above.isPresent()) {
      return Optional.of("it reads " + above.get());
    }
    Recipe recipe = recipe(node);
    if (node instanceof RelationNode built) {
      return published
          .find(built.relation())
          .filter(stored -> !recipe.made(stored))
          .map(recipe::differenceFrom);
    }
    return recipe.is(passedTests.get(node.id()))
        ? Optional.empty()
        : Optional.of("it has not passed on these rows");
  }

  private Optional<String> pendingFiles(Source source) {
    List<String> files =
        Loader.pending(
            source.load().orElseThrow(),
            source.relation(),
            published,
            project.settings().directory(),
            lake.decisions().list(source.name()));
    if (files.size() > NAMED_FILES) {
      String first = String.join(", ", files.subList(0, NAMED_FILES));
      return Optional.of(first + " and " + (files.size() - NAMED_FILES) + " more");
    }
    return files.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", files));
  }

  private Recipe recipe(Node node) {
    Target target = project.settings().target();
    if (node instanceof Seed seed) {
      return Recipe.ofSeed(seed, target);
    }
    String sql =
        project.compiler().compile((SqlNode) node, new LakeWarehouse(published, session)).text();
    return Recipe.ofQuery(node, sql, session.analyse(sql), published, target);
  }
}
