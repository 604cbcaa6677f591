package dev.weir.run;

import dev.weir.base.Decision;
import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.NodeStatus;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.check.DataTests;
import dev.weir.engine.Engine;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Stage;
import dev.weir.load.LoadContext;
import dev.weir.load.LoadOutcome;
import dev.weir.load.Loader;
import dev.weir.load.Seeds;
import dev.weir.model.LakeWarehouse;
import dev.weir.model.ModelBuilder;
import dev.weir.plan.Recipe;
import dev.weir.plan.RunRequest;
import dev.weir.plan.Step;
import dev.weir.project.Project;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.settings.Target;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;

/** Runs single steps against one stage. Several threads may use it at once. */
final class StepRunner {
  static final String STOPPED = "the run was stopped";

  private final Workspace workspace;
  private final RunRequest request;
  private final Project project;
  private final Lake lake;
  private final CompiledFiles compiledFiles;
  private final Stage stage;
  private final Engine engine;
  private final EarlierWork earlier;
  private final Target target;

  /** Taken once the run has its locks, so that it rises in the order of publishing. */
  private final Instant loadedAt;

  StepRunner(RunContext context, Stage stage, Engine engine, EarlierWork earlier) {
    this.workspace = context.workspace();
    this.request = context.request();
    this.project = context.project();
    this.lake = context.lake();
    this.compiledFiles = context.compiled();
    this.stage = stage;
    this.engine = engine;
    this.earlier = earlier;
    this.loadedAt = workspace.clock().instant();
    this.target = project.settings().target();
  }

  /** A problem ends in the outcome. Only a bug is thrown. */
  StepOutcome run(Step step) {
    StepReport report = new StepReport(step, workspace.clock());
    try (Session session = engine.session()) {
      NodeStatus status = dispatch(step.node(), session, report);
      if (step.node() instanceof RelationNode node) {
        report.wrote(List.of(node.relation()));
        rowCount(node.relation()).ifPresent(report::rows);
      }
      return report.end(status);
    } catch (WeirException failure) {
      Problem problem = failure.problem();
      if (problem.code() == ErrorCode.CANCELLED) {
        return report.skip(STOPPED);
      }
      return report.fail(problem.location() == null ? problem.at(step.node().location()) : problem);
    }
  }

  private NodeStatus dispatch(Node node, Session session, StepReport report) {
    if (node instanceof Source source) {
      return load(source, session, report);
    }
    if (node instanceof Seed seed) {
      NodeStatus status =
          build(
              seed,
              Recipe.ofSeed(seed, target),
              () -> Seeds.load(seed, loadContext(session, List.of())));
      rowCount(seed.relation()).ifPresent(report::rowsIn);
      return status;
    }
    SqlNode sqlNode = (SqlNode) node;
    CompiledSql compiled = compiledFiles.compile(sqlNode, new LakeWarehouse(stage));
    String sql = compiled.text();
    try {
      Recipe recipe = Recipe.ofQuery(node, sql, session.analyse(sql), stage, target);
      report.read(recipe.inputs().keySet());
      if (node instanceof DataTest test) {
        return test(test, sql, recipe, session, report);
      }
      Model model = (Model) node;
      countInput(recipe, report);
      return build(model, recipe, () -> ModelBuilder.build(model, sql, session, stage));
    } catch (SqlException failure) {
      throw SqlErrors.explain(failure, compiled, project.manifest().inputs(node), stage)
          .toException(failure);
    }
  }

  private NodeStatus build(RelationNode node, Recipe recipe, Runnable write) {
    RelationName name = node.relation();
    if (earlier.supply(recipe, name, stage)) {
      return NodeStatus.REUSED;
    }
    write.run();
    stage.setProvenance(name, recipe.provenanceOf(stage.find(name).orElseThrow(), target));
    return NodeStatus.BUILT;
  }

  private NodeStatus load(Source source, Session session, StepReport report) {
    LoadDefinition load = source.load().orElseThrow();
    LoadContext context = loadContext(session, lake.decisions().list(source.name()));
    LoadOutcome outcome = Loader.run(load, source.relation(), context);
    report.ledger(outcome.ledger());
    report.wrote(outcome.staged());
    outcome.findings().forEach(finding -> report(finding, report));
    if (!outcome.notes().isEmpty()) {
      report.remark(String.join(" ", outcome.notes()));
    }
    return switch (outcome.status()) {
      case LOADED -> NodeStatus.BUILT;
      case NOTHING_NEW -> NodeStatus.REUSED;
      case HELD -> NodeStatus.HELD;
    };
  }

  private LoadContext loadContext(Session session, List<Decision> decisions) {
    return new LoadContext(
        session,
        stage,
        project.settings().directory(),
        project.settings().targetDirectory().resolve("spill"),
        loadedAt,
        decisions,
        workspace.cancellation());
  }

  private NodeStatus test(
      DataTest test, String sql, Recipe recipe, Session session, StepReport report) {
    if (earlier.hasPassed(test, recipe)) {
      report.rows(0);
      return NodeStatus.REUSED;
    }
    String subject = project.manifest().node(test.attachedTo().orElse(test.id())).name();
    DataTests.Outcome outcome = DataTests.run(test, sql, subject, session);
    report.rows(outcome.failures());
    outcome.finding().ifPresent(finding -> report(finding, report));
    if (outcome.finding().isEmpty() && outcome.failures() == 0) {
      earlier.passed(test, recipe);
    }
    return NodeStatus.BUILT;
  }

  private void report(Finding finding, StepReport report) {
    report.found(request.has(RunRequest.Option.WARN_ERROR) ? finding.holding() : finding);
  }

  /** Counts the rows of the tables that a query reads, itself or through views. */
  private void countInput(Recipe recipe, StepReport report) {
    recipe.inputs().keySet().stream()
        .flatMapToLong(name -> rowCount(name).stream())
        .reduce(Long::sum)
        .ifPresent(report::rowsIn);
  }

  private OptionalLong rowCount(RelationName name) {
    return stage.findTable(name).map(LakeTable::rowCount).orElse(OptionalLong.empty());
  }
}
