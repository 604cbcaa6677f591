package dev.weir.load.records;

import dev.weir.base.Sql;
import java.util.UUID;

/**
 * Keeps the digits of JSON numbers, which the engine's parser rounds to doubles. In a text that has
 * a number at risk, every number passes the parser as a marked string.
 *
 * @param mark empty if no text has such a number
 */
record LongNumbers(String mark) {
  /** A fraction of more than 15 digits, or any exponent. A match inside a string does no harm. */
  static final String AT_RISK = "[:,\\[]\\s*-?(\\d+\\.\\d*[eE]|\\d+[eE]|0\\.0000|[\\d.]{17})";

  /** All up to the next number that is outside a string, and that number. */
  private static final String NEXT_NUMBER =
      Sql.literal("((?:\"(?:[^\"\\\\]|\\\\.)*\"|[^\"\\d-]|-[A-Za-z])*)(-?\\d[-+.eE\\d]*)");

  static final LongNumbers NONE = new LongNumbers("");

  static LongNumbers marked() {
    return new LongNumbers(UUID.randomUUID().toString());
  }

  /** A condition that is true for a text which may have a number at risk. */
  static String atRisk(String text) {
    return "regexp_matches(" + text + ", " + Sql.literal(AT_RISK) + ")";
  }

  /** A valid text, made safe to parse. */
  String guarded(String text) {
    if (mark.isEmpty()) {
      return text;
    }
    // The number that is added, and cut off again, keeps a search from starting inside a string.
    return """
        case when %2$s
          then left(regexp_replace(%1$s || ' 0', %3$s, '\\1"%4$s\\2"', 'g'), -%5$d) else %1$s end"""
        .formatted(text, atRisk(text), NEXT_NUMBER, mark, mark.length() + "\"0\"".length());
  }

  /** A part of a guarded text, in JSON or unquoted, with its numbers as they were written. */
  String restored(String json) {
    return mark.isEmpty()
        ? json
        : "regexp_replace(%1$s, '\"%2$s([^\"]*)\"|^%2$s', '\\1', 'g')".formatted(json, mark);
  }
}
