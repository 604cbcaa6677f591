package dev.weir.run;

import dev.weir.base.NodeStatus;
import dev.weir.model.QueryShape;
import dev.weir.model.custom.CustomMaterializations;
import dev.weir.model.custom.TableFunctions;
import dev.weir.model.external.ExternalModels;
import dev.weir.model.statement.Statements;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.manifest.Model;
import dev.weir.write.Layout;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.util.function.Supplier;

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
                  : materialize(model, build, contract);
          if (status != NodeStatus.HELD) {
            contract.checkRelation();
          }
          return status;
        });
  }

  private NodeStatus materialize(Model model, NodeBuild build, ContractGate contract) {
    CompiledSql compiled = attempt.run().compiled().compile(model, build.warehouse());
    String sql = compiled.text();
    return attempt.withRecipe(
        model,
        compiled,
        build.session(),
        report,
        recipe -> {
          build.countInput(recipe);
          Supplier<NodeStatus> work =
              () ->
                  contract.admits(sql)
                      ? build.buildOrReuse(recipe, () -> write(model, compiled, build, contract))
                      : NodeStatus.HELD;
          if (model.materialization() == Model.Materialization.CUSTOM) {
            // Its block runs the hooks, and may take any text for the model's SQL.
            return work.get();
          }
          QueryShape.requireQuery(sql);
          return build.betweenHooks(work);
        });
  }

  private void write(Model model, CompiledSql compiled, NodeBuild build, ContractGate contract) {
    String sql = compiled.text();
    switch (model.materialization()) {
      case TABLE -> {
        Layout layout = new Layout(model.partitionBy(), model.config().sortBy());
        Write write = new Write.Replace(contract.arrange(sql), layout);
        Writer.apply(build.session(), attempt.stage(), model.relation(), write);
      }
      case VIEW -> Writer.defineView(build.session(), attempt.stage(), model.relation(), sql);
      case EXTERNAL ->
          ExternalModels.build(
              model, contract.arrange(sql), attempt.target().externalRoot(), build.hooks());
      case TABLE_FUNCTION -> TableFunctions.build(model, sql, statements);
      case CUSTOM ->
          CustomMaterializations.build(
              model, compiled, statements, build.compiler(), build.warehouse());
      case INCREMENTAL, EPHEMERAL ->
          throw new IllegalArgumentException(model.id() + " is not built here");
    }
  }
}
