package dev.weir.run;

import dev.weir.base.NodeStatus;
import dev.weir.model.QueryShape;
import dev.weir.model.snapshot.SnapshotTable;
import dev.weir.model.statement.Statements;
import dev.weir.project.manifest.Snapshot;
import dev.weir.write.WriteResult;
import java.util.Locale;
import java.util.Objects;

/** Records what has changed in a snapshot's rows. No flag makes it forget any. */
record SnapshotStep(Attempt attempt, Statements statements, StepReport report) {
  NodeStatus run(Snapshot snapshot) {
    NodeBuild build = new NodeBuild(snapshot, attempt, statements, report);
    return build.allOrNothing(
        () ->
            attempt.withRecipe(
                snapshot,
                statements,
                report,
                recipe -> {
                  String sql = Objects.requireNonNull(recipe.sql());
                  build.countInput(recipe);
                  return build.betweenHooks(
                      () -> build.build(recipe, () -> record(snapshot, sql, build)));
                }));
  }

  private void record(Snapshot snapshot, String sql, NodeBuild build) {
    QueryShape.requireQuery(sql);
    SnapshotTable table =
        new SnapshotTable(snapshot, build.session(), attempt.stage(), attempt.loadedAt());
    if (build.emptyRun()) {
      table.recordNothing(sql);
      report.remark("--empty records no change");
      return;
    }
    WriteResult result = table.record(sql);
    report.remark(
        String.format(
            Locale.ROOT,
            "%,d new, %,d changed, %,d deleted",
            result.inserted(),
            result.updated(),
            result.removed()));
  }
}
