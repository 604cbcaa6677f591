package dev.weir.check;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Phrases;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.project.manifest.DataTest;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs a dbt data test and applies its thresholds. */
public final class DataTests {
  private static final Pattern ABOVE_ZERO =
      Pattern.compile(" *((!=|<>) *0|> *\\d+|>= *[1-9]\\d*) *");

  private DataTests() {}

  /**
   * What a test found.
   *
   * @param failures the value of its {@code fail_calc}, which is a count of rows by default
   * @param finding empty if it passed with no warning
   */
  public record Outcome(long failures, Optional<Finding> finding) {}

  private record Measure(long failures, boolean warns, boolean fails) {}

  /**
   * @param sql the query of the failing rows
   * @param subject the name of the node that a finding is about
   */
  public static Outcome run(DataTest test, String sql, String subject, Session session) {
    DataTest.Thresholds thresholds = test.thresholds();
    Measure measure = measure(thresholds, sql, session);
    boolean holds = measure.fails() && thresholds.severity() == DataTest.Severity.ERROR;
    if (!holds && !measure.warns()) {
      return new Outcome(measure.failures(), Optional.empty());
    }
    Finding finding =
        new Finding(
            subject,
            test.name(),
            holds ? Finding.Severity.HOLD : Finding.Severity.WARN,
            message(
                thresholds, measure.failures(), holds ? thresholds.errorIf() : thresholds.warnIf()),
            session.rows(sql, Finding.EXAMPLES),
            sql,
            null,
            null);
    return new Outcome(measure.failures(), Optional.of(finding));
  }

  /** Whether a test counts its failing rows, and has nothing to say if there are none. */
  public static boolean passesWithoutRows(DataTest test) {
    DataTest.Thresholds thresholds = test.thresholds();
    return thresholds.failCalc().equalsIgnoreCase("count(*)")
        && thresholds.limit().orElse(1) > 0
        && ABOVE_ZERO.matcher(thresholds.errorIf()).matches()
        && ABOVE_ZERO.matcher(thresholds.warnIf()).matches();
  }

  /** The failing rows that count, and that are kept: at most the test's {@code limit}. */
  public static String limited(DataTest.Thresholds thresholds, String sql) {
    String rows = "select * from " + Sql.enclosed(sql);
    return thresholds.limit().isPresent()
        ? rows + " limit " + thresholds.limit().getAsLong()
        : rows;
  }

  private static Measure measure(DataTest.Thresholds thresholds, String sql, Session session) {
    String rows = Sql.enclosed(limited(thresholds, sql));
    // A sum over no failing rows is null, and means that nothing failed.
    String failures = "coalesce(" + thresholds.failCalc() + ", 0)";
    String query =
        "select (%1$s)::bigint, %1$s %2$s, %1$s %3$s from %4$s dbt_internal_test"
            .formatted(failures, thresholds.warnIf(), thresholds.errorIf(), rows);
    List<Measure> measures =
        session.list(
            query + " limit 2", row -> new Measure(row.number(0), row.flag(1), row.flag(2)));
    if (measures.size() > 1) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "fail_calc '%s' gives more than one row.",
              thresholds.failCalc())
          .withHint("Use an aggregate, such as count(*) or sum(n_records).")
          .toException();
    }
    return measures.isEmpty() ? new Measure(0, false, false) : measures.get(0);
  }

  private static String message(DataTest.Thresholds thresholds, long failures, String condition) {
    String found =
        thresholds.failCalc().equalsIgnoreCase("count(*)")
            ? String.format(
                Locale.ROOT, "%,d failing %s", failures, Phrases.plural(failures, "row"))
            : thresholds.failCalc() + " is " + failures;
    return condition.replace(" ", "").equals("!=0")
        ? found + "."
        : found + ", and the threshold is " + condition + ".";
  }
}
