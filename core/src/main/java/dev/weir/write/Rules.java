package dev.weir.write;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.QueryFacts;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.SqlException;
import dev.weir.project.loads.Rule;
import dev.weir.project.loads.Rule.Otherwise;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Judges the rows of a load or a model by its rules. Its queries take rows that have the table's
 * columns, which a check may also call by the table's name.
 */
public record Rules(Session session, RelationName table, List<Rule> all) {

  /** The rules with one of some outcomes. Those that hold come first. */
  public Rules that(Otherwise... outcomes) {
    return new Rules(
        session,
        table,
        all.stream()
            .filter(rule -> List.of(outcomes).contains(rule.otherwise()))
            .sorted(Comparator.comparing(Rule::otherwise))
            .toList());
  }

  /** What the checks read, and whether they give the same answer each time. */
  public QueryFacts facts() {
    return session.analyse("select " + reason());
  }

  /** Refuses a check that cannot be asked of some rows. */
  public void requireValid(String rows) {
    for (Rule rule : all) {
      try {
        session.describe(failing(rule, rows));
      } catch (SqlException failure) {
        throw invalid(rule, failure);
      }
    }
  }

  /** An expression that names the first rule that a row fails, and is null if it fails none. */
  public String reason() {
    return all.isEmpty()
        ? dialect().cast("null", SqlDialect.TEXT)
        : all.stream()
            .map(
                rule ->
                    " when %s then %s".formatted(fails(rule), dialect().literal(reasonOf(rule))))
            .collect(Collectors.joining("", "case", " end"));
  }

  /** A condition that is true where a reason is one that {@link #reason} gives. */
  public static String isReason(String reason, SqlDialect dialect) {
    return dialect.matches(reason, "(^|: )rule '.*' is not met$");
  }

  /** Some rows, to stand after {@code from} in a query that uses {@link #reason}. */
  public String over(String rows) {
    return Sql.enclosed(rows) + " as " + dialect().identifier(table.name());
  }

  /** The query of the rows that fail a rule. */
  public String failing(Rule rule, String rows) {
    return "select * from " + over(rows) + " where " + fails(rule);
  }

  /** The query of the rows that a rule has put in quarantine. */
  public String quarantined(Rule rule) {
    return "select _source_file, _line, _record from %1$s where right(_reason, length(%2$s)) = %2$s"
        .formatted(dialect().relation(table.quarantine()), dialect().literal(reasonOf(rule)));
  }

  /**
   * What a rule finds among some rows, if any of them fail it.
   *
   * @param outcome what becomes of those, which an approval may have changed
   * @param listing a query of the staged tables that lists them, if there is one
   */
  public Optional<Finding> judge(
      String node, Rule rule, Otherwise outcome, String rows, @Nullable String listing) {
    String failing = failing(rule, rows);
    long count = count(rule, failing);
    if (count == 0) {
      return Optional.empty();
    }
    List<String> own =
        ColumnNames.of(session.describe(rows)).stream()
            .filter(name -> name.startsWith("__weir"))
            .toList();
    String shown = "select %s from (%s)".formatted(dialect().allBut(own), failing);
    return Optional.of(finding(node, rule, outcome, count, shown, listing));
  }

  private Finding finding(
      String node,
      Rule rule,
      Otherwise outcome,
      long count,
      String failing,
      @Nullable String listing) {
    String fault =
        rule.reference()
            .map(reference -> "find " + reference)
            .orElse("meet " + rule.check().text().strip());
    String message =
        "%d row%s not %s%s"
            .formatted(
                count,
                count == 1 ? " does" : "s do",
                fault,
                outcome == Otherwise.QUARANTINE ? ", and went to quarantine." : ".");
    return new Finding(
        node,
        rule.name(),
        outcome == Otherwise.HOLD ? Finding.Severity.HOLD : Finding.Severity.WARN,
        message,
        session.rows(failing, Finding.EXAMPLES),
        listing,
        null,
        null);
  }

  /** Reports the rows that a rule keeps in quarantine, if there are any. */
  public Optional<Finding> inQuarantine(String node, Rule rule) {
    String rows = "select _record from (" + quarantined(rule) + ")";
    long count = count(rule, rows);
    return count == 0
        ? Optional.empty()
        : Optional.of(finding(node, rule, Otherwise.QUARANTINE, count, rows, rows));
  }

  private long count(Rule rule, String rows) {
    try {
      return session.count(rows);
    } catch (SqlException failure) {
      throw invalid(rule, failure);
    }
  }

  private String fails(Rule rule) {
    return Sql.enclosed(rule.checkQuotedBy(dialect()::identifier).text()) + " is not true";
  }

  private static String reasonOf(Rule rule) {
    return "rule '" + rule.name() + "' is not met";
  }

  private static WeirException invalid(Rule rule, SqlException failure) {
    return Problem.of(
            ErrorCode.SQL_ERROR,
            "The rule '%s' cannot be checked: %s",
            rule.name(),
            failure.problem().message())
        .at(rule.check().location())
        .toException(failure);
  }

  private SqlDialect dialect() {
    return session.dialect();
  }
}
