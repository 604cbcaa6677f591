package dev.weir.load.typing;

import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A column that has just become text only because some marks such as n/a stand among its numbers or
 * dates, or because it writes negative numbers as accountants do.
 *
 * @param marks the different ones, in order
 * @param negative one such number, if it has any
 */
public record Strays(String column, List<String> marks, Optional<String> negative) {
  private static final int SAMPLE_ROWS = 2048;
  private static final int MOST_MARKS = 3;

  /** The engine plans a query in time quadratic in its aggregates, so the columns are stacked. */
  private static final String CENSUS =
      """
      select name, string_agg(distinct case when not figure then value end, chr(0)),
        min(case when negative then value end)
      from (select name, value, %9$s as negative, (%1$s and not %2$s) or %9$s as figure from (select name, %3$s as value from (%4$s)))
      group by name
      having count(distinct case when not figure then value end) <= %5$d and (%6$s)
        and bool_and(figure or not %7$s)
        and (bool_and(figure or %8$s) or count_if(not figure) * 20 <= count(*))""";

  private static final String NEGATIVE = "\\(\\d[\\d.,]*\\)|\\d[\\d.,]*-";

  private static final String MARK =
      "(?i)|#?n[./]?a\\.?|#[a-z/0]+[!?]|null|nil|none|nan|missing|unknown|\\\\N|[-–—?.*]+";

  /**
   * @param rows those that decided the types
   * @param columns the names of the columns of text whose values have decided that
   */
  public static List<Strays> find(Session session, String rows, List<String> columns) {
    List<String> suspects =
        session
            .overFewRows(() -> census(session, rows + " limit " + SAMPLE_ROWS, columns, "true"))
            .stream()
            .map(Strays::column)
            .toList();
    return census(
        session,
        rows,
        suspects,
        "bool_or(figure and not negative) and bool_or(negative or not figure)");
  }

  private static List<Strays> census(
      Session session, String rows, List<String> columns, String condition) {
    if (columns.isEmpty()) {
      return List.of();
    }
    LoadDialect sql = session.loadDialect();
    Map<String, String> texts = new LinkedHashMap<>();
    columns.forEach(name -> texts.put(name, sql.identifier(name)));
    String query =
        CENSUS.formatted(
            sql.matchesWhole("value", Margins.NUMBER_OR_DATE),
            sql.matchesWhole("value", "\\+.*|0\\d+"),
            Patterns.trimmed(sql, "text"),
            Stacking.of(sql, List.of(), texts, rows),
            MOST_MARKS,
            condition,
            sql.matches("value", "[1-9]"),
            sql.matchesWhole("value", MARK),
            sql.matchesWhole("value", NEGATIVE));
    return session
        .list(
            query,
            row ->
                new Strays(
                    row.text(0),
                    Stream.of(Objects.requireNonNullElse(row.textOrNull(1), "").split("\0", -1))
                        .sorted()
                        .toList(),
                    Optional.ofNullable(row.textOrNull(2))))
        .stream()
        .sorted(Comparator.comparing(Strays::column))
        .toList();
  }
}
