package dev.weir.run;

import dev.weir.base.NodeStatus;
import dev.weir.engine.Column;
import dev.weir.model.ModelQuarantine.Extent;
import dev.weir.model.QueryShape;
import dev.weir.model.incremental.BatchCalendar;
import dev.weir.model.incremental.IncrementalTable;
import dev.weir.model.incremental.Microbatches;
import dev.weir.plan.Recipe;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.context.Batch;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.Incremental;
import dev.weir.project.manifest.Model;
import dev.weir.write.KeyChange;
import dev.weir.write.KeyedTable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Decides how much of an incremental model a run builds, and builds that. */
final class IncrementalStep {
  private final Model model;
  private final NodeBuild build;
  private final ContractGate contract;
  private final RuleGate rules;
  private final Attempt attempt;
  private final IncrementalTable table;

  IncrementalStep(Model model, NodeBuild build, ContractGate contract, RuleGate rules) {
    this.model = model;
    this.build = build;
    this.contract = contract;
    this.rules = rules;
    this.attempt = build.attempt();
    this.table =
        new IncrementalTable(model, build.session(), attempt.stage(), build.report()::remark);
  }

  NodeStatus run() {
    if (!build.emptyRun()) {
      table.dropPlaceholder();
    }
    List<Batch> batches = batches();
    CompiledSql compiled =
        batches.isEmpty()
            ? build.compiler().compile(model, build.warehouse())
            : compile(batches.get(0));
    attempt.run().compiled().keep(model, compiled);
    String sql = compiled.text();
    QueryShape.requireQuery(sql);
    NodeStatus status =
        attempt.withRecipe(
            model,
            compiled,
            build.session(),
            build.report(),
            recipe -> {
              build.countInput(recipe);
              return build.betweenHooks(
                  () ->
                      contract.admits(sql)
                          ? write(rules.extend(recipe), sql, batches)
                          : NodeStatus.HELD);
            });
    table.keptKey().ifPresent(key -> attempt.earlier().kept(model.relation(), key));
    return status;
  }

  private NodeStatus write(Recipe recipe, String sql, List<Batch> batches) {
    String query = contract.arrange(sql);
    if (!rebuilds()) {
      new KeyChange(build.session(), attempt.stage(), model.relation(), null)
          .require("rebuild it with --full-refresh.");
      KeyedTable.release(attempt.stage(), model.relation());
    }
    if (build.emptyRun()) {
      return build.build(recipe.unrepeatable(), () -> writeNoRows(query));
    }
    if (!batches.isEmpty()) {
      Microbatches.Scope scope =
          rebuilds() ? Microbatches.Scope.WHOLE_TABLE : Microbatches.Scope.OWN_ROWS;
      return new MicrobatchStep(model, build, contract, table, calendar().orElseThrow())
          .run(recipe, batches, sql, scope);
    }
    if (!table.exists()) {
      return build.buildOrReuse(recipe, () -> rebuild(query));
    }
    if (build.fullRefresh()) {
      // The same SQL over the same table means something else in the next run.
      return build.build(recipe.unrepeatable(), () -> rebuild(query));
    }
    return build.buildOrReuse(
        attempt.evaluating(recipe, table.expressions(), build.session(), build.report()),
        () ->
            rules.write(
                query,
                Extent.INCREMENT,
                kept -> table.update(kept, this::applyCustom, build.statements()::execute)));
  }

  private void rebuild(String query) {
    KeyedTable.release(attempt.stage(), model.relation());
    rules.write(query, Extent.WHOLE, table::rebuild);
  }

  private void writeNoRows(String query) {
    if (!rebuilds()) {
      table.reshape(query);
      build.report().remark("--empty changes no row");
      return;
    }
    if (attempt.rowCount(model.relation()).orElse(0) > 0) {
      build.warn(
          "emptied",
          "A full refresh under --empty has taken every row out of the table.",
          "The next run without --empty builds it from the start.");
    }
    table.rebuildEmpty(query);
  }

  /** None unless the strategy is microbatch. */
  private List<Batch> batches() {
    return calendar()
        .map(calendar -> rebuilds() ? calendar.all() : calendar.latest())
        .orElse(List.of());
  }

  private Optional<BatchCalendar> calendar() {
    Instant now = attempt.project().settings().options().startedAt();
    return model
        .incremental()
        .flatMap(Incremental::microbatch)
        .map(settings -> new BatchCalendar(settings, build.flags(), now));
  }

  private CompiledSql compile(Batch batch) {
    return build.compiler().compile(model, batch, build.warehouse());
  }

  private void applyCustom(String temporaryTable, List<Column> columns) {
    List<Warehouse.Field> fields =
        columns.stream()
            .map(
                column ->
                    new Warehouse.Field(
                        column.name(), build.session().dialect().type(column.type())))
            .toList();
    build
        .statements()
        .execute(build.compiler().incrementalSql(model, temporaryTable, fields, build.warehouse()));
  }

  private boolean rebuilds() {
    return build.fullRefresh() || !table.exists();
  }
}
