package dev.weir.load.typing;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import java.util.List;
import java.util.Objects;

/**
 * A column that has just become text only because some marks such as n/a stand among its numbers or
 * dates.
 *
 * @param marks the different ones, in order
 */
public record Strays(String column, List<String> marks) {
  private static final int SAMPLE_ROWS = 2048;
  private static final int MOST_MARKS = 3;

  /** The engine plans a query in time quadratic in its aggregates, so the columns are stacked. */
  private static final String CENSUS =
      """
      select name, string_agg(distinct value, chr(0) order by value) filter (not figure)
      from (
        select name, value, %1$s and not %2$s as figure
        from (select name, %3$s as value from (select %4$s from (%5$s)) unpivot (text for name in (columns(*)))))
      group by name
      having count(distinct value) filter (not figure) <= %6$d and (%7$s)
        and bool_and(figure or not regexp_matches(value, '[1-9]'))
        and (bool_and(figure or %8$s) or count_if(not figure) * 20 <= count(*))
      order by name""";

  private static final String MARK =
      "(?i)|#?n[./]?a\\.?|#[a-z/0]+[!?]|null|nil|none|nan|missing|unknown|\\\\N|[-–—?.*]+";

  /**
   * @param rows those that decided the types
   * @param columns the names of the columns of text whose values have decided that
   */
  public static List<Strays> find(Session session, String rows, List<String> columns) {
    List<String> suspects =
        census(session, rows + " limit " + SAMPLE_ROWS, columns, "true").stream()
            .map(Strays::column)
            .toList();
    return census(session, rows, suspects, "bool_or(figure) and not bool_and(figure)");
  }

  private static List<Strays> census(
      Session session, String rows, List<String> columns, String condition) {
    if (columns.isEmpty()) {
      return List.of();
    }
    String query =
        CENSUS.formatted(
            Patterns.matches("value", Margins.NUMBER_OR_DATE),
            Patterns.matches("value", "\\+.*|0\\d+"),
            Patterns.trimmed("text"),
            Sql.identifiers(columns),
            rows,
            MOST_MARKS,
            condition,
            Patterns.matches("value", MARK));
    return session.list(
        query,
        row ->
            new Strays(
                row.text(0),
                List.of(Objects.requireNonNullElse(row.textOrNull(1), "").split("\0", -1))));
  }
}
