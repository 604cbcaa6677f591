package dev.weir.load.typing;

import static dev.weir.load.typing.Patterns.DIGITS;
import static dev.weir.load.typing.Patterns.EXPONENT;
import static dev.weir.load.typing.Patterns.ZONE;
import static dev.weir.load.typing.Patterns.matches;

import dev.weir.load.rows.RawTable;

/**
 * A type that texts are cast to, and the SQL that does so only where nothing is lost. The engine's
 * own casts round fractions and drop zeros, times and offsets without a word.
 *
 * @param type as the engine writes it
 */
public record Target(String type, Origin origin) {
  public static final Target TEXT = inferred(RawTable.TEXT);

  private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
  private static final String NUMBER = "[-+]?(" + DIGITS + "(\\.\\d*)?|\\.\\d+)(" + EXPONENT + ")?";

  /** Who chose a type. A person who declares one also says how to take a doubtful value. */
  public enum Origin {
    INFERRED,
    DECLARED,
    /** Declared for a seed. As in dbt, a floating type then takes the nearest value that it has. */
    SEED
  }

  enum Kind {
    TEXT,
    INTEGER,
    DECIMAL,
    FLOATING,
    BOOLEAN,
    DATE,
    TIMESTAMP,
    INSTANT,
    TIME,
    /** A type whose cast either keeps the value or fails. */
    EXACT,
    OTHER
  }

  public static Target inferred(String type) {
    return new Target(type, Origin.INFERRED);
  }

  Kind kind() {
    return switch (type) {
      case "VARCHAR" -> Kind.TEXT;
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT", "BIGNUM" -> Kind.INTEGER;
      case "UTINYINT", "USMALLINT", "UINTEGER", "UBIGINT", "UHUGEINT" -> Kind.INTEGER;
      case "FLOAT", "DOUBLE" -> Kind.FLOATING;
      case "BOOLEAN" -> Kind.BOOLEAN;
      case "DATE" -> Kind.DATE;
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> Kind.TIMESTAMP;
      case "TIMESTAMP WITH TIME ZONE" -> Kind.INSTANT;
      case "TIME" -> Kind.TIME;
      case "UUID", "JSON", "INTERVAL", "BLOB" -> Kind.EXACT;
      default -> type.startsWith("DECIMAL") && type.endsWith(")") ? Kind.DECIMAL : Kind.OTHER;
    };
  }

  boolean isNumber() {
    return kind() == Kind.INTEGER || hasFractions();
  }

  boolean hasFractions() {
    return kind() == Kind.DECIMAL || kind() == Kind.FLOATING;
  }

  public boolean isDateOrTimestamp() {
    return kind() == Kind.DATE || kind() == Kind.TIMESTAMP || kind() == Kind.INSTANT;
  }

  /** The engine's own cast, which is right for a text that {@link #isPlain}. */
  String cast(String text) {
    return "try_cast(" + text + " as " + type + ")";
  }

  /**
   * Whether each value of a {@link dev.weir.load.rows.Packing}'s type casts to what its text does,
   * and fails to only if its text is not {@link #isPlain}.
   */
  boolean takes(Target packed) {
    return switch (kind()) {
      case INTEGER -> packed.kind() == Kind.INTEGER;
      case DECIMAL ->
          packed.kind() == Kind.INTEGER
              || (packed.kind() == Kind.DECIMAL && packed.scale() <= scale());
      case FLOATING -> type.equals("DOUBLE") && packed.kind() == Kind.DECIMAL;
      default -> type.equals(packed.type);
    };
  }

  private int scale() {
    return Integer.parseInt(type.substring(type.indexOf(',') + 1, type.length() - 1));
  }

  /** A cheap condition, true for the usual spelling of the type's values and nothing else. */
  String isPlain(String text) {
    return switch (kind()) {
      case INTEGER, DECIMAL -> isUsualNumber(text);
      case DATE -> "strlen(" + text + ") = 10 and " + printsBack(text);
      case FLOATING ->
          "case when %s then true else %s and %s end"
              .formatted(
                  isUsualNumber(text),
                  matches(text, "-?" + DIGITS + "(\\.\\d+)?(" + EXPONENT + ")?"),
                  keepsDigits(text));
      default -> exact(text) + " is not null";
    };
  }

  private String isUsualNumber(String text) {
    if (kind() != Kind.FLOATING) {
      return kind() == Kind.INTEGER ? printsBack(text) : plainDecimal(text);
    }
    // So few characters hold no more digits than the type always keeps.
    return "strlen(%s) <= %d and %s"
        .formatted(
            text, type.equals("FLOAT") ? 6 : 15, matches(text, "-?" + DIGITS + "(\\.\\d+)?"));
  }

  private String printsBack(String text) {
    return cast(text) + "::varchar = " + text;
  }

  private String plainDecimal(String text) {
    int scale = scale();
    int whole = Integer.parseInt(type.substring("DECIMAL(".length(), type.indexOf(','))) - scale;
    return matches(
        text,
        (whole == 0 ? "-?0" : "-?(0|[1-9]\\d{0," + (whole - 1) + "})")
            + (scale == 0 ? "" : "(\\.\\d{1," + scale + "})?"));
  }

  /** The value of a text in standard notation, or null if the type cannot hold it exactly. */
  String exact(String text) {
    String quick = isNumber() ? " when " + isUsualNumber(text) + " then " + cast(text) : "";
    return "case" + quick + " when " + fits(text) + " then " + cast(text) + " end";
  }

  private String fits(String text) {
    boolean declared = origin != Origin.INFERRED;
    String number = matches(text, NUMBER) + " and " + keepsDigits(text);
    if (origin == Origin.SEED && kind() == Kind.FLOATING) {
      number = matches(text, NUMBER) + " and isfinite(" + cast(text) + ")";
    }
    return switch (kind()) {
      case TEXT, EXACT -> "true";
      case INTEGER, DECIMAL -> number;
      case FLOATING ->
          declared ? number + " or " + matches(text, "(?i)-?(nan|inf|infinity)") : number;
      case BOOLEAN -> matches(text, "(?i)true|false" + (declared ? "|t|f|yes|no|y|n|1|0" : ""));
      case DATE -> matches(text, DAY + "([T ]0?0:00(:00(\\.0+)?)?)?");
      case TIME -> matches(text, clock());
      case TIMESTAMP ->
          matches(text, DAY + "([T ]" + clock() + (declared ? "(Z|\\+00(:?00)?)?)?" : ")?"));
      case INSTANT -> matches(text, DAY + "([T ]" + clock() + ZONE + (declared ? "?)?" : ")"));
      case OTHER -> bare(cast(text) + "::varchar") + " = " + bare(text);
    };
  }

  private String clock() {
    int digits =
        switch (type) {
          case "TIMESTAMP_S" -> 0;
          case "TIMESTAMP_MS" -> 3;
          case "TIMESTAMP_NS" -> 9;
          default -> 6;
        };
    return "([01]?\\d|2[0-3]):\\d\\d(:\\d\\d(\\.\\d{0," + digits + "}0*)?)?";
  }

  /** Rounding, overflow and underflow all change a number's significant digits. */
  private String keepsDigits(String text) {
    return significant(cast(text) + "::varchar") + " = " + significant(text);
  }

  private static String significant(String number) {
    return "trim(" + Patterns.replaceAll(number, "[eE].*|[^0-9]", "") + ", '0')";
  }

  private static String bare(String text) {
    return Patterns.replaceAll(text, "[ '\"]", "");
  }
}
