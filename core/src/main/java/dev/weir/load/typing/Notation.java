package dev.weir.load.typing;

import static dev.weir.load.typing.Patterns.FIRST_GROUP;
import static dev.weir.load.typing.Patterns.GROUP_MARKS;
import static dev.weir.load.typing.Patterns.SIGN;
import static dev.weir.load.typing.Patterns.TIME_TAIL;
import static dev.weir.load.typing.Patterns.YEAR_LAST;
import static dev.weir.load.typing.Patterns.matches;
import static dev.weir.load.typing.Patterns.replaceAll;

import dev.weir.base.Sql;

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
  String standard(String text) {
    return switch (this) {
      case DECIMAL_POINT -> number(text, ",", "\\.");
      case DECIMAL_COMMA -> number(text, ".", ",");
      case DAY_FIRST -> date(text, "%d %m %Y");
      case MONTH_FIRST -> date(text, "%m %d %Y");
      case UNKNOWN_MARK -> unlessDoubtful(text, DECIMAL_POINT);
      case UNKNOWN_ORDER -> unlessDoubtful(text, DAY_FIRST);
    };
  }

  /** A condition that is true for a trimmed text that can be read in two ways. */
  String isDoubtful(String text) {
    return switch (this) {
      case UNKNOWN_MARK ->
          matches(text, SIGN + FIRST_GROUP + "\\.\\d{3}|" + Patterns.COMMA_FRACTION);
      case UNKNOWN_ORDER -> matches(text, YEAR_LAST + TIME_TAIL);
      default -> "false";
    };
  }

  private String unlessDoubtful(String text, Notation otherwise) {
    return "case when not " + isDoubtful(text) + " then " + otherwise.standard(text) + " end";
  }

  private static String number(String text, String thousands, String mark) {
    String written =
        "%s(\\d*|%s)(%s\\d*)?(%s)?"
            .formatted(SIGN, Patterns.groups(thousands), mark, Patterns.EXPONENT);
    return ("case when %s then replace(%s, ',', '.') when %s then translate(%s, ',\u2212', '.-')"
            + " when not %s then %s end")
        .formatted(
            matches(text, "-?\\d+(" + mark + "\\d+)?"),
            text,
            matches(text, written),
            replaceAll(text, "[" + thousands + GROUP_MARKS + "]", ""),
            matches(text, ".*\\d.*"),
            text);
  }

  private static String date(String text, String order) {
    String day =
        replaceAll(
            "regexp_extract(" + text + ", " + Sql.literal("^" + DATE) + ")", "[-/., ]+", " ");
    String time = replaceAll(text, "^" + DATE + "[T ,]*", "");
    String twelveHour =
        "strftime(try_strptime(%s, ['%%I:%%M%%p', '%%I:%%M:%%S%%p']), '%%H:%%M:%%S')"
            .formatted("replace(" + time + ", ' ', '')");
    String clock =
        "case when %s then %s else replace(replace(%s, 'UTC', 'Z'), ' ', '') end"
            .formatted(matches(text, "(?i).*[ap]m"), twelveHour, time);
    String formats =
        "['%Y %m %d', '" + order + "', '%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y']";
    String usual =
        "try_strptime(replace(replace(%s, '.', ' '), '/', ' '), '%s')::date::varchar"
            .formatted(text, order);
    return ("case when %s then %s"
            + " when %s then rtrim(strftime(try_strptime(%s, %s), '%%Y-%%m-%%d ') || %s) end")
        .formatted(
            matches(text, "\\d{1,2}[./]\\d{1,2}[./]\\d{4}"),
            usual,
            matches(text, DATE + TIME_TAIL),
            day,
            formats,
            clock);
  }
}
