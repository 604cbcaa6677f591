package dev.weir.run;

import dev.weir.base.NodeStatus;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import dev.weir.model.QueryShape;
import dev.weir.model.statement.Statements;
import dev.weir.plan.Recipe;
import dev.weir.project.manifest.Model;
import dev.weir.write.Layout;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.types.Types.NestedField;

/** Builds a model, unless its earlier result still stands, and holds it to its contract. */
record ModelStep(Attempt attempt, Statements statements, StepReport report) {
  NodeStatus run(Model model) {
    NodeBuild build = new NodeBuild(model, attempt, statements, report);
    return build.allOrNothing(
        () -> {
          ContractGate contract = ContractGate.of(model, build);
          NodeStatus status =
              model.incremental().isPresent()
                  ? new IncrementalStep(model, build, contract).run()
                  : attempt.withRecipe(
                      model,
                      statements,
                      report,
                      recipe -> materialize(model, recipe, build, contract));
          if (status != NodeStatus.HELD) {
            contract.checkRelation();
          }
          return status;
        });
  }

  private NodeStatus materialize(
      Model model, Recipe recipe, NodeBuild build, ContractGate contract) {
    String sql = Objects.requireNonNull(recipe.sql());
    build.countInput(recipe);
    QueryShape.requireQuery(sql);
    return build.betweenHooks(
        () ->
            contract.admits(sql)
                ? build.buildOrReuse(recipe, () -> write(model, sql, contract))
                : NodeStatus.HELD);
  }

  private void write(Model model, String sql, ContractGate contract) {
    Session session = statements.session();
    Stage stage = attempt.stage();
    switch (model.materialization()) {
      case TABLE ->
          Writer.apply(
              session,
              stage,
              model.relation(),
              new Write.Replace(contract.arrange(sql), Layout.partitionedBy(model.partitionBy())));
      case VIEW -> Writer.defineView(session, stage, model.relation(), sql);
      default -> throw new IllegalArgumentException(model.id() + " is not built here");
    }
    List<NestedField> columns = stage.find(model.relation()).orElseThrow().schema().columns();
    QueryShape.requireDistinct(columns.stream().map(NestedField::name).toList(), sql, session);
  }
}
