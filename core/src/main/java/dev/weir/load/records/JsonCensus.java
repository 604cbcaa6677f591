package dev.weir.load.records;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.load.source.Field;
import java.util.Optional;

/**
 * What the values of one key are among some JSON objects, which decides how its column is typed.
 *
 * @param seen has the bit of each constant here that any value, or any object, is so
 */
public record JsonCensus(long seen) {
  public static final int MOST_KEYS = 5000;

  public static final int NESTED = 1;
  public static final int WORDS = 2;
  public static final int DATES = 4;

  /** A number or a truth value. */
  public static final int PLAIN = 8;

  public static final int ABSENT = 16;

  /** A pattern for the strings that are {@link #DATES}, without their quotes. */
  public static final String DATE =
      "(\\d{4}[-/]\\d\\d?[-/]\\d\\d?|\\d\\d?([-/.]\\d\\d?[-/.]|[- ][A-Za-z]{3,9}[- ])\\d{4})"
          + "([T ]\\d\\d:\\d\\d[:.\\d]*(Z|[-+][:\\d]+)?)?";

  public static Problem tooManyKeys() {
    return Problem.of(
            ErrorCode.LIMIT_EXCEEDED, "The JSON has more than %,d top-level keys.", MOST_KEYS)
        .withHint("Each of them becomes a column. Put keys that are data into a nested object.");
  }

  /** The name of a key's column. */
  public static String nameOf(String key) {
    return DeliveredNames.tidy(key).isEmpty() ? "column0" : key;
  }

  public boolean has(int any) {
    return (seen & any) != 0;
  }

  /**
   * Whether the column keeps its values as JSON, and its strings in their quotes.
   *
   * @param stored the type that the load's table has for it
   */
  public boolean staysJson(Optional<String> stored) {
    return stored
        .map(type -> type.equals("JSON") || (has(NESTED) && type.equals("VARCHAR")))
        .orElse(has(NESTED));
  }

  /**
   * @param value an expression that is null for JSON's null, and in quotes as {@link #staysJson}
   *     says
   */
  public Field field(String name, String value, Optional<String> stored) {
    if (staysJson(stored)) {
      return Field.typed(name, value, "JSON");
    }
    boolean isText = has(WORDS) || (has(DATES) && has(PLAIN));
    return isText && stored.filter(type -> !type.equals("VARCHAR")).isEmpty()
        ? Field.typed(name, value, "VARCHAR")
        : Field.inferred(name, value);
  }
}
