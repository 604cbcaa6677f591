package dev.weir.check;

import dev.weir.base.Finding;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.project.manifest.UnitTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Compares what a model gives for a unit test's inputs with what the test expects. */
public final class UnitTests {
  private static final int EXAMPLES = 20;

  private UnitTests() {}

  /**
   * As in dbt, only the columns that the expected rows name are compared, in the model's types.
   *
   * @param sql the model's query over the given rows
   * @param subject the name of the model
   */
  public static Optional<Finding> run(UnitTest test, String sql, String subject, Session session) {
    List<Column> columns = session.describe("select * from " + Sql.enclosed(sql));
    String expected;
    List<Column> compared;
    if (test.expected() instanceof UnitTest.Values values) {
      List<Column> named = Fixtures.named(values.rows(), columns);
      compared = named.isEmpty() ? columns : named;
      expected = Fixtures.query(values.rows(), compared, session.dialect());
      check(expected, test.expected(), session);
    } else {
      expected = ((UnitTest.Query) test.expected()).sql();
      compared = check(expected, test.expected(), session);
    }
    List<String> names = compared.stream().map(Column::name).toList();
    String selection = "select " + session.dialect().identifiers(names) + " from ";
    RowDifference difference =
        RowDifference.of(
            session,
            new RowDifference.Side("expected", selection + Sql.enclosed(expected)),
            new RowDifference.Side("actual", selection + Sql.enclosed(sql)),
            names,
            EXAMPLES);
    if (difference.total() == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Finding(
            subject,
            test.name(),
            Finding.Severity.HOLD,
            message(difference),
            difference.examples(),
            null,
            null,
            "Mend the model, or the expected rows at " + test.expected().location() + "."));
  }

  /** Runs a fixture alone, so that its faults are not laid on the model, and gives its columns. */
  public static List<Column> check(String query, UnitTest.Fixture fixture, Session session) {
    try {
      return session.preview(query, 1).columns();
    } catch (SqlException failure) {
      throw failure.problem().at(fixture.location()).toException(failure);
    }
  }

  private static String message(RowDifference difference) {
    List<String> parts = new ArrayList<>();
    long missing = difference.onlyLeft();
    long surplus = difference.onlyRight();
    if (missing > 0) {
      parts.add(
          missing + (missing == 1 ? " expected row is missing" : " expected rows are missing"));
    }
    if (surplus > 0) {
      parts.add(surplus + (surplus == 1 ? " row is not expected" : " rows are not expected"));
    }
    String where =
        missing == surplus && !difference.columns().isEmpty()
            ? " They differ in " + String.join(", ", difference.columns()) + "."
            : "";
    return String.join(", and ", parts) + "." + where;
  }
}
