package dev.weir.run;

import dev.weir.base.NodeStatus;
import dev.weir.base.RelationName;
import dev.weir.check.DataTests;
import dev.weir.model.statement.Statements;
import dev.weir.plan.Recipe;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.settings.RunFlags;
import dev.weir.project.yaml.Yaml;
import dev.weir.write.Layout;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Runs a data test, unless it has already passed on the same rows, and keeps its failures if asked.
 */
record TestStep(Attempt attempt, Statements statements, StepReport report) {
  /** Where a test keeps its failing rows, if it does. */
  static Optional<RelationName> auditRelation(DataTest test, RunFlags flags) {
    return storage(test, flags) == DataTest.Storage.EPHEMERAL
        ? Optional.empty()
        : Optional.of(test.definition().address().relation());
  }

  private static DataTest.Storage storage(DataTest test, RunFlags flags) {
    return test.storage()
        .orElse(
            flags.has(RunFlags.Switch.STORE_FAILURES)
                ? DataTest.Storage.TABLE
                : DataTest.Storage.EPHEMERAL);
  }

  NodeStatus run(DataTest test) {
    test.config().find("sql_header").ifPresent(header -> runHeader(test, header));
    return attempt.withRecipe(test, statements, report, recipe -> check(test, recipe));
  }

  private void runHeader(DataTest test, Yaml header) {
    Warehouse warehouse = attempt.warehouse(statements);
    statements.execute(
        attempt
            .project()
            .compiler()
            .fragment(test, header.text(), header.location(), warehouse)
            .text());
  }

  private NodeStatus check(DataTest test, Recipe recipe) {
    String sql = keep(test, recipe).orElse(Objects.requireNonNull(recipe.sql()));
    if (attempt.earlier().hasPassed(test, recipe)) {
      report.rows(0);
      return NodeStatus.REUSED;
    }
    String subject = attempt.project().manifest().node(test.attachedTo().orElse(test.id())).name();
    DataTests.Outcome outcome = DataTests.run(test, sql, subject, statements.session());
    report.rows(outcome.failures());
    outcome.finding().ifPresent(report::found);
    if (outcome.finding().isEmpty() && outcome.failures() == 0) {
      attempt.earlier().passed(test, recipe);
    }
    return NodeStatus.BUILT;
  }

  /** Stages the failing rows if they are to be kept, and gives the query that reads them back. */
  private Optional<String> keep(DataTest test, Recipe recipe) {
    RunFlags flags = attempt.project().settings().options().flags();
    Optional<RelationName> audit = auditRelation(test, flags);
    if (audit.isEmpty()) {
      return Optional.empty();
    }
    RelationName name = audit.get();
    String rows = DataTests.limited(test.thresholds(), Objects.requireNonNull(recipe.sql()));
    attempt.buildOrReuse(
        name,
        recipe,
        () -> {
          if (storage(test, flags) == DataTest.Storage.VIEW) {
            Writer.defineView(statements.session(), attempt.stage(), name, rows);
          } else {
            Writer.apply(
                statements.session(),
                attempt.stage(),
                name,
                new Write.Replace(rows, Layout.DEFAULT));
          }
        });
    report.wrote(List.of(name));
    report.remark("its failing rows are kept in " + name);
    return Optional.of("select * from " + name.sql());
  }
}
