package dev.weir.run;

import dev.weir.base.ErrorCode;
import dev.weir.base.NodeStatus;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.check.DataTests;
import dev.weir.engine.Session;
import dev.weir.model.lineage.TemplateReads;
import dev.weir.model.statement.Statements;
import dev.weir.plan.Recipe;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Source;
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
record TestStep(
    Attempt attempt, TestShortcuts shortcuts, Statements statements, StepReport report) {
  private static DataTest.Storage storage(DataTest test, RunFlags flags) {
    return test.storage()
        .orElse(
            flags.has(RunFlags.Switch.STORE_FAILURES)
                ? DataTest.Storage.TABLE
                : DataTest.Storage.EPHEMERAL);
  }

  NodeStatus run(DataTest test) {
    test.config().find("sql_header").ifPresent(header -> runHeader(test, header));
    Session session = statements.session();
    return attempt.withRecipe(
        test,
        attempt.run().compiled().compile(test, attempt.warehouse(statements)),
        sql -> shortcuts.evidentFacts(sql).orElseGet(() -> session.analyse(sql)),
        report,
        recipe -> check(test, attempt.evaluating(recipe, expressions(test), session, report)));
  }

  /** Thresholds are SQL, and may read the clock or other tables. */
  private static List<String> expressions(DataTest test) {
    DataTest.Thresholds limits = test.thresholds();
    return DataTests.passesWithoutRows(test)
        ? List.of()
        : List.of(limits.failCalc(), "0 " + limits.errorIf(), "0 " + limits.warnIf());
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
    Optional<String> proof = shortcuts.prove(test, recipe, statements.session());
    if (proof.isPresent()) {
      report.rows(0);
      if (sql.equals(recipe.sql())) {
        report.remark(proof.get());
      }
      attempt.earlier().passed(test, recipe);
      return NodeStatus.BUILT;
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
    DataTest.Storage storage = storage(test, attempt.project().settings().options().flags());
    if (storage == DataTest.Storage.EPHEMERAL) {
      return Optional.empty();
    }
    RelationName name = test.definition().address().relation();
    refuseIfTaken(name);
    attempt.dropIfAnew(name);
    String rows = DataTests.limited(test.thresholds(), Objects.requireNonNull(recipe.sql()));
    NodeStatus status =
        attempt.buildOrReuse(
            name,
            recipe,
            () -> {
              if (storage == DataTest.Storage.VIEW) {
                Writer.defineView(statements.session(), attempt.stage(), name, rows);
              } else {
                Writer.apply(
                    statements.session(),
                    attempt.stage(),
                    name,
                    new Write.Replace(rows, Layout.DEFAULT));
              }
            });
    TemplateReads reads = new TemplateReads(statements, name);
    if (status == NodeStatus.BUILT) {
      reads.replace();
    } else {
      reads.confirm();
    }
    report.wrote(List.of(name));
    report.remark("its failing rows are kept in " + name);
    return Optional.of("select * from " + statements.session().dialect().relation(name));
  }

  /** A source with no load may name the audit table, in order to read it. */
  private void refuseIfTaken(RelationName name) {
    for (RelationNode node : attempt.project().manifest().nodes(RelationNode.class)) {
      if (node.relation().equals(name)
          && !(node instanceof Source source && source.load().isEmpty())) {
        throw Problem.of(
                ErrorCode.DUPLICATE_NAME,
                "Its failing rows would overwrite %s, which is %s.",
                name,
                node.id())
            .withHint("Give the test another alias or schema.")
            .toException();
      }
    }
  }
}
