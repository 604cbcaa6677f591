package dev.weir.run;

import dev.weir.base.NodeStatus;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.model.ModelQuarantine.Extent;
import dev.weir.model.QueryShape;
import dev.weir.model.RunningTotals;
import dev.weir.model.custom.CustomMaterializations;
import dev.weir.model.custom.TableFunctions;
import dev.weir.model.external.ExternalModels;
import dev.weir.model.incremental.DimensionTable;
import dev.weir.model.statement.Statements;
import dev.weir.plan.Recipe;
import dev.weir.plan.RunRequest;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.compile.CubeQuery;
import dev.weir.project.manifest.Model;
import dev.weir.write.Companions;
import dev.weir.write.KeyedTable;
import dev.weir.write.Keying;
import dev.weir.write.Layout;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Builds a model, unless its earlier result still stands, and holds it to its contract. */
record ModelStep(Attempt attempt, Statements statements, StepReport report) {
  NodeStatus run(Model model) {
    NodeBuild build = new NodeBuild(model, attempt, statements, report);
    if (attempt.run().request().has(RunRequest.Option.REPLAY) && model.incremental().isPresent()) {
      build.warn(
          "not_replayed",
          "The model's quarantined rows stay, since nothing tells whether a later increment has overtaken them.",
          "`weir run --select "
              + model.name()
              + " --full-refresh` takes all of its rows through again.");
      return NodeStatus.REUSED;
    }
    return build.allOrNothing(
        () -> {
          ContractGate contract = ContractGate.of(model, build);
          RuleGate rules = RuleGate.of(model, build);
          JoinGate joins = JoinGate.of(model, attempt, report);
          NodeStatus status =
              model.incremental().isPresent() && model.dimension().isEmpty()
                  ? new IncrementalStep(model, build, contract, rules).run()
                  : materialize(model, build, contract, rules);
          if (status != NodeStatus.HELD) {
            joins.check(build);
            contract.checkRelation();
            rules.checkRelation();
            new DataContractGate(model, attempt, build.session(), report).enforce();
          }
          report.wrote(Companions.changed(model.relation(), attempt.stage()));
          return status;
        });
  }

  private NodeStatus materialize(
      Model model, NodeBuild build, ContractGate contract, RuleGate rules) {
    CompiledSql compiled = attempt.run().compiled().compile(model, build.warehouse());
    String sql = compiled.text();
    return attempt.withRecipe(
        model,
        compiled,
        build.session(),
        report,
        recipe -> {
          build.countInput(recipe);
          if (model.dimension().isPresent()) {
            QueryShape.requireQuery(sql);
            return build.betweenHooks(() -> keep(model, sql, rules.extend(recipe), build, rules));
          }
          Supplier<NodeStatus> work =
              () -> {
                if (!contract.admits(sql)) {
                  return NodeStatus.HELD;
                }
                Recipe whole = rules.extend(recipe);
                return build.buildOrReuse(
                    whole, () -> write(model, compiled, whole, build, contract, rules));
              };
          if (model.materialization() == Model.Materialization.CUSTOM) {
            // Its block runs the hooks, and may take any text for the model's SQL.
            return work.get();
          }
          QueryShape.requireQuery(sql);
          return build.betweenHooks(work);
        });
  }

  /** Stored versions cannot be computed again, so the flag alone does not make them start over. */
  private NodeStatus keep(Model model, String sql, Recipe recipe, NodeBuild build, RuleGate rules) {
    DimensionTable table =
        new DimensionTable(model, build.session(), attempt.stage(), attempt.loadedAt());
    boolean versioned =
        model.dimension().orElseThrow().scd().keepsVersions()
            || Keying.of(attempt.stage(), model.relation())
                .filter(stored -> stored.scd().keepsVersions())
                .isPresent();
    boolean startsOver =
        build.fullRefresh()
            && (!versioned
                || (model.config().fullRefresh().isPresent()
                    && attempt.project().settings().options().fullRefresh()));
    if (build.fullRefresh() && !startsOver) {
      report.remark("a full refresh keeps the stored versions");
    }
    Extent extent = startsOver || model.incremental().isEmpty() ? Extent.WHOLE : Extent.INCREMENT;
    return build.buildOrReuse(
        startsOver ? recipe.unrepeatable() : recipe,
        () -> {
          if (startsOver) {
            table.drop();
          }
          rules.writeCounted(sql, extent, kept -> Optional.of(table.update(kept)));
        });
  }

  private void replace(Model model, String rows, Recipe recipe, NodeBuild build) {
    Layout layout = Layout.of(model);
    if (attempt.mayAssumeFacts()
        && !build.fullRefresh()
        && rows.equals(recipe.sql())
        // A group that has expired is missing from the stored totals.
        && model.retain().isEmpty()
        && new RunningTotals(build.session(), attempt.stage(), model.relation())
            .update(recipe, layout)) {
      report.remark("updated from the changed rows");
    } else {
      Writer.apply(
          build.session(), attempt.stage(), model.relation(), new Write.Replace(rows, layout));
    }
  }

  /** For a cube that has just been written, a query of the row that its engine has left out. */
  private Optional<String> missingTotal(Model model, String sql, Session session) {
    if (model.cube().isEmpty()
        || !session.dialect().isDistributed()
        || attempt.rowCount(model.relation()).orElse(1) > 0) {
      return Optional.empty();
    }
    String total = CubeQuery.totalOfNothing(sql, model.cube().get(), session.dialect().engine());
    try {
      return Optional.of(total).filter(any -> !session.rows(total, 1).values().isEmpty());
    } catch (SqlException failure) {
      // A measure that names a dimension or its grouping has no meaning outside a roll-up.
      if (!failure.isAboutValues()) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private void write(
      Model model,
      CompiledSql compiled,
      Recipe recipe,
      NodeBuild build,
      ContractGate contract,
      RuleGate rules) {
    String sql = compiled.text();
    KeyedTable.release(attempt.stage(), model.relation());
    switch (model.materialization()) {
      case TABLE -> {
        Consumer<String> writing =
            query ->
                rules.write(
                    contract.arrange(query),
                    Extent.WHOLE,
                    kept -> replace(model, kept, recipe, build));
        writing.accept(sql);
        missingTotal(model, sql, build.session()).ifPresent(writing);
      }
      case VIEW -> Writer.defineView(build.session(), attempt.stage(), model.relation(), sql);
      case EXTERNAL ->
          ExternalModels.build(
              model,
              build.withoutForgotten(contract.arrange(sql)),
              attempt.target().externalRoot(),
              build.hooks());
      case TABLE_FUNCTION -> TableFunctions.build(model, sql, statements);
      case CUSTOM ->
          CustomMaterializations.build(
              model,
              withoutForgotten(compiled, build),
              statements,
              build.compiler(),
              build.warehouse());
      case INCREMENTAL, EPHEMERAL ->
          throw new IllegalArgumentException(model.id() + " is not built here");
    }
  }

  /** Errors keep their places in the model's file. */
  private static CompiledSql withoutForgotten(CompiledSql compiled, NodeBuild build) {
    String kept = build.withoutForgotten(compiled.text());
    int start = kept.indexOf(compiled.text());
    return compiled.between(
        kept.substring(0, start), kept.substring(start + compiled.text().length()));
  }
}
