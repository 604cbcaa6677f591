package dev.weir.load.typing;

import static dev.weir.load.typing.Patterns.COMMA_FRACTION;
import static dev.weir.load.typing.Patterns.DAY_OVER_TWELVE;
import static dev.weir.load.typing.Patterns.DIGITS;
import static dev.weir.load.typing.Patterns.EXPONENT;
import static dev.weir.load.typing.Patterns.FIRST_GROUP;
import static dev.weir.load.typing.Patterns.MINUS;
import static dev.weir.load.typing.Patterns.MONTH_BY_NAME;
import static dev.weir.load.typing.Patterns.POINT_FRACTION;
import static dev.weir.load.typing.Patterns.SIGN;
import static dev.weir.load.typing.Patterns.TIME_TAIL;
import static dev.weir.load.typing.Patterns.YEAR_LAST;
import static dev.weir.load.typing.Patterns.ZONE;

import dev.weir.engine.LoadDialect;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a text looks like. It has the first shape that matches, and a date may have one of the
 * family {@link Family#CLOCK} as well.
 */
enum Shape {
  WHOLE(Family.NUMBER, MINUS + DIGITS),
  /** 1.234, which is a fraction or a thousand. */
  EITHER_POINT(Family.NUMBER, SIGN + FIRST_GROUP + "\\.\\d{3}"),
  EITHER_COMMA(Family.NUMBER, SIGN + FIRST_GROUP + ",\\d{3}"),
  POINT(Family.NUMBER, POINT_FRACTION + "|" + SIGN + DIGITS + EXPONENT),
  COMMA(Family.NUMBER, COMMA_FRACTION),
  COMMA_GROUPS(Family.NUMBER, SIGN + FIRST_GROUP + "(,\\d{3})+"),
  POINT_GROUPS(Family.NUMBER, SIGN + FIRST_GROUP + "(\\.\\d{3})+"),
  SPACE_GROUPS(Family.NUMBER, MINUS + Patterns.groups("")),

  BOOLEAN(Family.BOOLEAN, "(?i)true|false"),

  ISO_DATE(Family.DATE, "\\d{4}-\\d\\d-\\d\\d" + TIME_TAIL),
  CLEAR_DATE(Family.DATE, "(" + Patterns.YEAR_FIRST + "|" + MONTH_BY_NAME + ")" + TIME_TAIL),
  MONTH_FIRST(Family.DATE, "\\d{1,2}[-/.]" + DAY_OVER_TWELVE + "[-/.]\\d{4}" + TIME_TAIL),
  /** With points, the day always comes first. */
  DAY_FIRST(
      Family.DATE, "(" + DAY_OVER_TWELVE + "[-/]\\d{1,2}[-/]|(\\d{1,2}\\.){2})\\d{4}" + TIME_TAIL),
  SAME_EITHER_WAY(
      Family.DATE,
      IntStream.rangeClosed(1, 12)
          .mapToObj(number -> "0?" + number + "[-/]0?" + number)
          .collect(Collectors.joining("|", "(", ")[-/]\\d{4}" + TIME_TAIL))),
  EITHER_ORDER(Family.DATE, YEAR_LAST + TIME_TAIL),

  OTHER(Family.TEXT, "(?s).*"),

  ZONED(Family.CLOCK, ".*\\d:\\d\\d[:.\\d]* ?(UTC|" + ZONE + ")"),
  TIMED(Family.CLOCK, ".*\\d:\\d\\d.*");

  /** The shapes that one type can hold together. */
  enum Family {
    NUMBER,
    BOOLEAN,
    DATE,
    TEXT,
    CLOCK
  }

  final Family family;
  private final String pattern;

  Shape(Family family, String pattern) {
    this.family = family;
    this.pattern = pattern;
  }

  /** SQL for the shapes of a text, one bit for each. */
  static String bits(LoadDialect sql, String text) {
    StringBuilder first = new StringBuilder("case");
    StringBuilder second = new StringBuilder("case");
    for (Shape shape : values()) {
      (shape.family == Family.CLOCK ? second : first)
          .append(" when ")
          .append(sql.matchesWhole(text, shape.pattern))
          .append(" then ")
          .append(1 << shape.index());
    }
    return "(%s else 0 end) | (case when contains(%s, ':') then %s else 0 end else 0 end)"
        .formatted(first, text, second);
  }

  static Set<Shape> of(long bits) {
    return Arrays.stream(values())
        .filter(shape -> (bits >> shape.index() & 1) == 1)
        .collect(Collectors.toCollection(() -> EnumSet.noneOf(Shape.class)));
  }

  /** The one family of some shapes, of which there is at least one; text if they are mixed. */
  static Family familyOf(Set<Shape> shapes) {
    Set<Family> families = EnumSet.noneOf(Family.class);
    shapes.forEach(shape -> families.add(shape.family));
    families.remove(Family.CLOCK);
    return families.size() == 1 ? families.iterator().next() : Family.TEXT;
  }

  @SuppressWarnings("EnumOrdinal") // The bits live no longer than one query.
  private int index() {
    return ordinal();
  }
}
