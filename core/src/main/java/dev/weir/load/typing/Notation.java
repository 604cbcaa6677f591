package dev.weir.load.typing;

import static dev.weir.load.typing.Patterns.FIRST_GROUP;
import static dev.weir.load.typing.Patterns.GROUP_MARKS;
import static dev.weir.load.typing.Patterns.SIGN;
import static dev.weir.load.typing.Patterns.TIME_TAIL;
import static dev.weir.load.typing.Patterns.YEAR_LAST;

import dev.weir.engine.LoadDialect;
import dev.weir.engine.SqlDialect;
import java.util.List;

/** How one column of one delivery writes its numbers or its dates. */
enum Notation {
  DECIMAL_POINT,
  DECIMAL_COMMA,
  /** Nothing tells what a comma or a point means, so the values that depend on it have none. */
  UNKNOWN_MARK,
  DAY_FIRST,
  MONTH_FIRST,
  UNKNOWN_ORDER;

  private static final String DATE =
      "(" + Patterns.YEAR_FIRST + "|" + YEAR_LAST + "|" + Patterns.MONTH_BY_NAME + ")";

  /** SQL that spells a trimmed text in standard notation. What it cannot spell is kept or null. */
  String standard(LoadDialect sql, String text) {
    return switch (this) {
      case DECIMAL_POINT -> number(sql, text, ",", "\\.");
      case DECIMAL_COMMA -> number(sql, text, ".", ",");
      case DAY_FIRST -> date(sql, text, "%d %m %Y");
      case MONTH_FIRST -> date(sql, text, "%m %d %Y");
      case UNKNOWN_MARK -> unlessDoubtful(sql, text, DECIMAL_POINT);
      case UNKNOWN_ORDER -> unlessDoubtful(sql, text, DAY_FIRST);
    };
  }

  /** A condition that is true for a trimmed text that can be read in two ways. */
  String isDoubtful(LoadDialect sql, String text) {
    return switch (this) {
      case UNKNOWN_MARK ->
          sql.matchesWhole(text, SIGN + FIRST_GROUP + "\\.\\d{3}|" + Patterns.COMMA_FRACTION);
      case UNKNOWN_ORDER -> sql.matchesWhole(text, YEAR_LAST + TIME_TAIL);
      default -> "false";
    };
  }

  private String unlessDoubtful(LoadDialect sql, String text, Notation otherwise) {
    return "case when not "
        + isDoubtful(sql, text)
        + " then "
        + otherwise.standard(sql, text)
        + " end";
  }

  private static String number(LoadDialect sql, String text, String thousands, String mark) {
    String written =
        "%s(\\d*|%s)(%s\\d*)?(%s)?"
            .formatted(SIGN, Patterns.groups(thousands), mark, Patterns.EXPONENT);
    return ("case when %s then replace(%s, ',', '.') when %s then translate(%s, ',\u2212', '.-')"
            + " when not %s then %s end")
        .formatted(
            sql.matchesWhole(text, "-?\\d+(" + mark + "\\d+)?"),
            text,
            sql.matchesWhole(text, written),
            sql.replaceAll(text, "[" + thousands + GROUP_MARKS + "]", ""),
            sql.matchesWhole(text, ".*\\d.*"),
            text);
  }

  private static String date(LoadDialect sql, String text, String order) {
    String day = sql.replaceAll(sql.extract(text, "^" + DATE, 0), "[-/., ]+", " ");
    String time = sql.replaceAll(text, "^" + DATE + "[T ,]*", "");
    String twelveHour =
        sql.parsedTime("replace(" + time + ", ' ', '')", List.of("%I:%M%p", "%I:%M:%S%p"));
    String clock =
        "case when %s then right(%s, 8) else replace(replace(%s, 'UTC', 'Z'), ' ', '') end"
            .formatted(
                sql.matchesWhole(text, "(?i).*[ap]m"),
                sql.printed(twelveHour, SqlDialect.TIMESTAMP),
                time);
    List<String> formats =
        List.of("%Y %m %d", order, "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y");
    return "case when %s then %s when %s then rtrim(%s || ' ' || %s) end"
        .formatted(
            sql.matchesWhole(text, "\\d{1,2}[./]\\d{1,2}[./]\\d{4}"),
            day(sql, "replace(replace(" + text + ", '.', ' '), '/', ' ')", List.of(order)),
            sql.matchesWhole(text, DATE + TIME_TAIL),
            day(sql, day, formats),
            clock);
  }

  private static String day(LoadDialect sql, String text, List<String> formats) {
    return sql.printed("cast(" + sql.parsedTime(text, formats) + " as date)", "DATE");
  }
}
