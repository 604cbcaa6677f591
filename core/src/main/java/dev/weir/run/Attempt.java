package dev.weir.run;

import dev.weir.base.Decision;
import dev.weir.base.EngineChoice;
import dev.weir.base.NodeStatus;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Engines;
import dev.weir.engine.QueryFacts;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Stage;
import dev.weir.load.LoadContext;
import dev.weir.model.LakeWarehouse;
import dev.weir.model.statement.Statements;
import dev.weir.plan.Recipe;
import dev.weir.plan.RunRequest;
import dev.weir.project.Project;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.context.Warehouse;
import dev.weir.project.loads.Rule;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.NodeRules;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.settings.Target;
import dev.weir.write.Companions;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What the steps of one try at a run share. A run tries again only if it loses a race to publish.
 *
 * @param loadedAt taken once the run has its locks, so that it rises in the order of publishing
 * @param target as it is for the step at hand, with its engine
 */
record Attempt(
    RunContext run,
    Stage stage,
    Engines engine,
    EarlierWork earlier,
    Instant loadedAt,
    Target target) {
  Project project() {
    return run.project();
  }

  /** This attempt as a step on some engine sees it. */
  Attempt on(EngineChoice choice) {
    return new Attempt(run, stage, engine, earlier, loadedAt, project().targetOn(choice));
  }

  /** A new session on the step's engine. */
  Session session() {
    return engine.session(target.engine());
  }

  /** Empty for a view, and for a relation that does not exist. */
  OptionalLong rowCount(RelationName name) {
    return stage.findTable(name).map(LakeTable::rowCount).orElse(OptionalLong.empty());
  }

  /** What templates see of the lake. Their statements may change it. */
  Warehouse warehouse(Statements statements) {
    return LakeWarehouse.changedBy(statements);
  }

  /** Drops a relation and those beside it, if the run is to make all anew. */
  void dropIfAnew(RelationName name) {
    if (run.request().has(RunRequest.Option.ANEW)) {
      Companions.of(name, stage).forEach(stage::drop);
      stage.drop(name);
    }
  }

  /** Runs a write, unless what the recipe gives is already there. */
  NodeStatus buildOrReuse(RelationName name, Recipe recipe, Runnable write) {
    if (earlier.supply(recipe, name, stage)) {
      return NodeStatus.REUSED;
    }
    build(name, recipe, write);
    return NodeStatus.BUILT;
  }

  /** Runs a write, and notes that what it leaves is what the recipe gives. */
  void build(RelationName name, Recipe recipe, Runnable write) {
    write.run();
    stage
        .find(name)
        .ifPresent(built -> stage.setProvenance(name, recipe.provenanceOf(built, target())));
  }

  /** Compiles a node and hands its recipe to some work, whose SQL errors get the user's line. */
  NodeStatus withRecipe(
      SqlNode node, Statements statements, StepReport report, Function<Recipe, NodeStatus> work) {
    CompiledSql compiled = run.compiled().compile(node, warehouse(statements));
    return withRecipe(node, compiled, statements.session(), report, work);
  }

  /** Whether SQL means what it meant in earlier runs, and what it seems to mean. */
  boolean mayAssumeFacts() {
    return earlier.isEnabled() && engine.isPristine();
  }

  NodeStatus withRecipe(
      SqlNode node,
      CompiledSql compiled,
      Session session,
      StepReport report,
      Function<Recipe, NodeStatus> work) {
    return withRecipe(node, compiled, session::analyse, report, work);
  }

  NodeStatus withRecipe(
      SqlNode node,
      CompiledSql compiled,
      Function<String, QueryFacts> analyse,
      StepReport report,
      Function<Recipe, NodeStatus> work) {
    String sql = compiled.text();
    try {
      Recipe recipe =
          (mayAssumeFacts() ? earlier.recall(node, sql, stage, target()) : Optional.<Recipe>empty())
              .orElseGet(() -> Recipe.ofQuery(node, sql, analyse.apply(sql), stage, target()));
      report.read(recipe.inputs().keySet());
      return work.apply(recipe);
    } catch (SqlException failure) {
      throw SqlErrors.explain(failure, compiled, project().manifest().inputs(node), stage)
          .toException(failure);
    }
  }

  /** A node's rules. Those that quarantine shape its rows, so they apply even with no checks. */
  List<Rule> rules(Node node) {
    boolean checks = !run.request().has(RunRequest.Option.NO_CHECKS);
    return NodeRules.of(node, project().manifest()).stream()
        .filter(rule -> checks || rule.otherwise() == Rule.Otherwise.QUARANTINE)
        .toList();
  }

  /** A recipe that also stands on some expressions of the node's config. */
  Recipe evaluating(Recipe recipe, List<String> expressions, Session session, StepReport report) {
    if (expressions.isEmpty()) {
      return recipe;
    }
    QueryFacts facts =
        session.analyse(
            "select " + expressions.stream().map(Sql::enclosed).collect(Collectors.joining(", ")));
    report.read(facts.relations());
    boolean covered = facts.repeatable() && recipe.inputs().keySet().containsAll(facts.relations());
    return covered ? recipe : recipe.unrepeatable();
  }

  LoadContext loadContext(Session session, List<Decision> decisions) {
    return run.workspace().loadContext(session, stage, loadedAt, decisions);
  }
}
