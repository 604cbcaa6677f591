package dev.weir.ops;

import dev.weir.base.EngineChoice;
import dev.weir.base.NodeKind;
import dev.weir.base.Phrases;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeVersion;
import dev.weir.lake.Provenance;
import dev.weir.load.Edits;
import dev.weir.load.Loader;
import dev.weir.load.privacy.NodeTags;
import dev.weir.model.ModelRecipes;
import dev.weir.plan.Plan;
import dev.weir.plan.Planner;
import dev.weir.plan.Recipe;
import dev.weir.plan.RunRequest;
import dev.weir.plan.Step;
import dev.weir.project.Project;
import dev.weir.project.manifest.Incremental;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.NodeRules;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Snapshot;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.settings.Target;
import dev.weir.run.Workspace;
import dev.weir.write.Rules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what a run would do with each node, and why. It changes nothing. */
public final class Forecast {
  private static final int NAMED_FILES = 3;

  private final Project project;
  private final RunRequest request;
  private final Lake lake;
  private final Inspection inspection;
  private final LakeVersion published;
  private final Map<String, Provenance> passedTests;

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
   *
   * @param effects for a load, its edited settings and what they mean for its stored rows
   */
  public record Entry(
      String id, String name, NodeKind kind, Action action, String reason, List<String> effects) {}

  private Forecast(Inspection inspection, RunRequest request) {
    this.inspection = inspection;
    this.project = inspection.project();
    this.request = request;
    this.lake = inspection.lake();
    this.published = inspection.stage().base();
    this.passedTests = lake.passedChecks().read();
  }

  public static List<Entry> of(Workspace workspace, RunRequest request) {
    try (Inspection inspection = new Inspection(workspace, request.selector())) {
      // The inspection has already warned of what the selection lacks.
      Planner planner = new Planner(inspection.project(), request, event -> {});
      Plan plan = planner.plan(inspection.stage().base());
      List<Entry> entries = new ArrayList<>(hooks(plan.opening()));
      entries.addAll(new Forecast(inspection, request).settledEntries(plan));
      if (!request.has(RunRequest.Option.NO_CHECKS)) {
        entries.addAll(
            new ContractForecast(inspection, workspace.clock().instant()).entries(plan, request));
      }
      entries.addAll(hooks(plan.closing()));
      return entries;
    }
  }

  private static List<Entry> hooks(List<Step> steps) {
    return steps.stream()
        .map(
            step ->
                new Entry(
                    step.id(),
                    step.node().name(),
                    step.kind(),
                    Action.BUILD,
                    "it is a hook",
                    List.of()))
        .toList();
  }

  /** A rule may read a node that comes later in the graph, whose change then shows a pass later. */
  private List<Entry> settledEntries(Plan plan) {
    boolean refers =
        plan.steps().stream()
            .anyMatch(step -> !NodeRules.inputs(step.node(), project.manifest()).isEmpty());
    List<Entry> entries;
    int known;
    do {
      known = causes.size();
      entries = entries(plan);
    } while (refers && causes.size() > known);
    return entries;
  }

  private List<Entry> entries(Plan plan) {
    Map<String, Step> steps = new HashMap<>();
    plan.steps().forEach(step -> steps.put(step.id(), step));
    List<Entry> entries = new ArrayList<>();
    for (Node node : project.manifest().nodes()) {
      Optional<String> above =
          Stream.concat(
                  node.parents().stream(),
                  NodeRules.inputs(node, project.manifest()).stream().map(Node::id))
              .filter(causes::containsKey)
              .findFirst()
              .map(causes::get);
      Step step = steps.get(node.id());
      if (step == null) {
        above
            .filter(cause -> passesChangesOn(node))
            .ifPresent(cause -> causes.put(node.id(), cause));
        continue;
      }
      List<String> effects = new ArrayList<>();
      if (node instanceof Source source) {
        effects.addAll(
            Edits.forecast(
                source.load().orElseThrow(),
                source.relation(),
                published,
                inspection.session(project.engineOf(source))));
      }
      if (node instanceof RelationNode relation) {
        effects.addAll(new NodeTags(relation).forecast(published));
      }
      Optional<String> reason =
          reasonToRun(node, above)
              .or(() -> effects.stream().findFirst().map(any -> "its settings changed"));
      if (reason.isPresent()) {
        causes.put(node.id(), node.name());
      }
      Action action = reason.isEmpty() ? Action.REUSE : actionFor(step.kind());
      entries.add(
          new Entry(
              node.id(),
              node.name(),
              step.kind(),
              action,
              reason.orElse("nothing changed"),
              effects));
    }
    return entries;
  }

  /** A view or an ephemeral model shows its input's new rows without being built. */
  private static boolean passesChangesOn(Node node) {
    return node instanceof Model model
        && (model.isEphemeral() || model.materialization() == Model.Materialization.VIEW);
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
    if (node instanceof UnitTest) {
      return Optional.of("it runs every time");
    }
    if (node instanceof RelationNode && project.refreshesInFull(node)) {
      return Optional.of(
          node instanceof Snapshot ? "a full refresh reuses nothing" : "it is refreshed in full");
    }
    if (above.isPresent()) {
      return Optional.of("it reads " + above.get());
    }
    if (node instanceof Model model
        && model.incremental().flatMap(Incremental::microbatch).isPresent()) {
      return Optional.of("it builds the batches that are new or changed, if any");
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
            source.load().orElseThrow().withRules(NodeRules.of(source, project.manifest())),
            source.relation(),
            published,
            project.settings().directory(),
            project.settings().options().environment(),
            lake.decisions().list(source.name()));
    return files.isEmpty() ? Optional.empty() : Optional.of(Phrases.some(files, NAMED_FILES));
  }

  private Recipe recipe(Node node) {
    EngineChoice engine = project.engineOf(node);
    Target target = project.targetOn(engine);
    if (node instanceof Seed seed) {
      return Recipe.ofSeed(seed, target);
    }
    String sql = project.compiler().compile((SqlNode) node, inspection.warehouse(engine)).text();
    Recipe recipe =
        Recipe.ofQuery(node, sql, inspection.session(engine).analyse(sql), published, target);
    return node instanceof Model model
        ? ModelRecipes.extend(
            recipe,
            model,
            new Rules(
                inspection.session(engine),
                model.relation(),
                NodeRules.of(model, project.manifest())),
            published)
        : recipe;
  }
}
