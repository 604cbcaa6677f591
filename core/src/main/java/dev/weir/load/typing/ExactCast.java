package dev.weir.load.typing;

import static dev.weir.load.typing.Patterns.DIGITS;
import static dev.weir.load.typing.Patterns.EXPONENT;
import static dev.weir.load.typing.Patterns.ZONE;

import dev.weir.engine.LoadDialect;
import dev.weir.load.typing.Target.Kind;
import dev.weir.load.typing.Target.Origin;

/**
 * The SQL that casts a text to a type only where nothing is lost. The engines' own casts round
 * fractions and drop zeros, times and offsets without a word.
 */
record ExactCast(LoadDialect sql, Target target, String text) {
  private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
  private static final String NUMBER = "[-+]?(" + DIGITS + "(\\.\\d*)?|\\.\\d+)(" + EXPONENT + ")?";

  /** The value of a text in standard notation, or null if the type cannot hold it exactly. */
  String value() {
    String quick = target.isNumber() ? " when " + isUsualNumber() + " then " + cast() : "";
    return "case" + quick + " when " + fits() + " then " + cast() + " end";
  }

  /**
   * A cheap condition, true for the usual spelling of the type's values and nothing else. The
   * engine's own cast is right for such a text.
   */
  String isPlain() {
    return switch (target.kind()) {
      case INTEGER, DECIMAL -> isUsualNumber();
      case DATE -> sql.bytes(text) + " = 10 and " + printsBack();
      case FLOATING ->
          "case when %s then true else %s and %s end"
              .formatted(
                  isUsualNumber(),
                  matches("-?" + DIGITS + "(\\.\\d+)?(" + EXPONENT + ")?"),
                  keepsDigits());
      default -> value() + " is not null";
    };
  }

  private String isUsualNumber() {
    if (target.kind() != Kind.FLOATING) {
      return target.kind() == Kind.INTEGER ? printsBack() : plainDecimal();
    }
    // So few characters hold no more digits than the type always keeps.
    return "%s <= %d and %s"
        .formatted(
            sql.bytes(text),
            target.type().equals("FLOAT") ? 6 : 15,
            matches("-?" + DIGITS + "(\\.\\d+)?"));
  }

  private String printsBack() {
    return printed() + " = " + text;
  }

  private String plainDecimal() {
    String type = target.type();
    int scale = target.scale();
    int whole = Integer.parseInt(type.substring("DECIMAL(".length(), type.indexOf(','))) - scale;
    return matches(
        (whole == 0 ? "-?0" : "-?(0|[1-9]\\d{0," + (whole - 1) + "})")
            + (scale == 0 ? "" : "(\\.\\d{1," + scale + "})?"));
  }

  private String fits() {
    boolean declared = target.origin() == Origin.DECLARED || target.origin() == Origin.SEED;
    String number =
        matches(NUMBER)
            + " and "
            + (target.origin() == Origin.SEED && target.kind() == Kind.FLOATING
                ? "abs(" + cast() + ") < cast('inf' as double)"
                : keepsDigits());
    return switch (target.kind()) {
      case TEXT, EXACT -> "true";
      case INTEGER, DECIMAL -> number;
      case FLOATING -> declared ? number + " or " + matches("(?i)-?(nan|inf|infinity)") : number;
      case BOOLEAN -> matches("(?i)true|false" + (declared ? "|t|f|yes|no|y|n|1|0" : ""));
      case DATE -> matches(DAY + "([T ]0?0:00(:00(\\.0+)?)?)?");
      case TIME -> matches(clock());
      case TIMESTAMP ->
          matches(DAY + "([T ]" + clock() + (declared ? "(Z|\\+00(:?00)?)?)?" : ")?"));
      case INSTANT -> matches(DAY + "([T ]" + clock() + ZONE + (declared ? "?)?" : ")"));
      case OTHER -> bare(printed()) + " = " + bare(text);
    };
  }

  private String clock() {
    int digits =
        switch (target.type()) {
          case "TIMESTAMP_S" -> 0;
          case "TIMESTAMP_MS" -> 3;
          case "TIMESTAMP_NS" -> 9;
          default -> 6;
        };
    return "([01]?\\d|2[0-3]):\\d\\d(:\\d\\d(\\.\\d{0," + digits + "}0*)?)?";
  }

  /**
   * Rounding, overflow and underflow all change a number's significant digits. A floating number
   * has several true spellings: 0.1 is 0.10000000000000001 to a program that prints 17 digits. A
   * column that has its type takes such a text, unless it has so few decimals that it may be an
   * amount or an id, in which every digit is meant.
   */
  private String keepsDigits() {
    String shortest = significant(printed()) + " = " + significant(text);
    if (target.kind() != Kind.FLOATING || target.origin() == Origin.CANDIDATE) {
      return shortest;
    }
    String spelt = sql.replaceAll(text, "^[-+0.]+|[eE].*|[^0-9]", "");
    String digits = "length(" + spelt + ")";
    // Of a number that lies halfway, C prints the even neighbour, and R and Java the greater.
    return "case when %s then true when %s and %s between 1 and %d then %s = %s or %s = %s else false end"
        .formatted(
            shortest,
            sql.matches(text, "\\.\\d{5}"),
            digits,
            target.type().equals("FLOAT") ? 9 : 17,
            significant(sql.rounded(cast(), "greatest(1, " + digits + ")")),
            significant(text),
            significant(sql.rounded(cast(), digits + " + 6")),
            sql.printed(sql.parsed("left(" + spelt + ", 17)", "BIGINT") + " * 10 - 5", "BIGINT"));
  }

  private String significant(String number) {
    return "trim(both '0' from " + sql.replaceAll(number, "[eE].*|[^0-9]", "") + ")";
  }

  private String bare(String spelt) {
    return sql.replaceAll(spelt, "[ '\"]", "");
  }

  private String cast() {
    return sql.parsed(text, target.type());
  }

  private String printed() {
    return sql.printed(cast(), target.type());
  }

  private String matches(String pattern) {
    return sql.matchesWhole(text, pattern);
  }
}
