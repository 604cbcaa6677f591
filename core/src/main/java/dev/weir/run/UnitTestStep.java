package dev.weir.run;

import dev.weir.base.Finding;
import dev.weir.base.Json;
import dev.weir.base.NodeStatus;
import dev.weir.base.Sql;
import dev.weir.check.UnitTests;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.plan.Recipe;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a model's query on a unit test's rows, unless that has already given what is expected. */
record UnitTestStep(Attempt attempt, Session session, StepReport report) {
  NodeStatus run(UnitTest test) {
    Model model = (Model) attempt.project().manifest().node(test.model());
    CompiledSql compiled = new UnitTestInputs(attempt, session, test).compile(model);
    String sql = compiled.text();
    try {
      Recipe recipe = recipe(test, sql);
      report.rows(0);
      if (attempt.earlier().hasPassed(test, recipe)) {
        return NodeStatus.REUSED;
      }
      Optional<Finding> finding = UnitTests.run(test, sql, model.name(), session);
      if (finding.isPresent()) {
        report.rows(1);
        report.found(finding.get());
      } else {
        attempt.earlier().passed(test, recipe);
      }
      return NodeStatus.BUILT;
    } catch (SqlException failure) {
      throw SqlErrors.explain(failure, compiled, List.of(), attempt.stage()).toException(failure);
    }
  }

  private Recipe recipe(UnitTest test, String sql) {
    String analysed = sql;
    String expected;
    if (test.expected() instanceof UnitTest.Query query) {
      expected = query.sql();
      analysed = "select 1 from " + Sql.enclosed(sql) + ", " + Sql.enclosed(expected);
    } else {
      expected =
          Json.write(
              ((UnitTest.Values) test.expected())
                  .rows().stream()
                      .map(row -> row.mapChildren(UnitTestStep::withText).plain())
                      .toList());
    }
    return Recipe.ofQuery(
        test, sql + "\n" + expected, session.analyse(analysed), attempt.stage(), attempt.target());
  }

  /** A fraction counts with all of its written digits, since a decimal is made from those. */
  private static Yaml withText(Yaml cell) {
    return cell.plain() instanceof Double
        ? Yaml.of(cell.key(), Map.of("fraction", cell.text()), cell.location())
        : cell;
  }
}
