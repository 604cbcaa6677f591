package dev.weir.load.records;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import java.util.UUID;

/**
 * Keeps the digits of JSON numbers, which the engine's parser rounds to doubles. In a text that has
 * a number at risk, every number passes the parser as a marked string.
 *
 * @param mark empty if no text has such a number
 */
record LongNumbers(String mark) {
  /** A fraction of more than 15 digits, or any exponent. A match inside a string does no harm. */
  private static final String AT_RISK =
      Sql.literal("[:,\\[]\\s*-?(\\d+\\.\\d*[eE]|\\d+[eE]|0\\.0000|[\\d.]{17})");

  /** All up to the next number that is outside a string, and that number. */
  private static final String NEXT_NUMBER =
      Sql.literal("((?:\"(?:[^\"\\\\]|\\\\.)*\"|[^\"\\d-]|-[A-Za-z])*)(-?\\d[-+.eE\\d]*)");

  static LongNumbers in(Session session, String table, String text) {
    String any =
        "select count(*) from (from %s where regexp_matches(%s, %s) limit 1)"
            .formatted(table, text, AT_RISK);
    return new LongNumbers(session.number(any) == 0 ? "" : UUID.randomUUID().toString());
  }

  /** A valid text, made safe to parse. */
  String guarded(String text) {
    if (mark.isEmpty()) {
      return text;
    }
    // The number that is added, and cut off again, keeps a search from starting inside a string.
    return """
        case when regexp_matches(%1$s, %2$s)
          then left(regexp_replace(%1$s || ' 0', %3$s, '\\1"%4$s\\2"', 'g'), -%5$d) else %1$s end"""
        .formatted(text, AT_RISK, NEXT_NUMBER, mark, mark.length() + "\"0\"".length());
  }

  /** A part of a guarded text, with its numbers as they were written. */
  String restored(String json) {
    return mark.isEmpty()
        ? json
        : "regexp_replace(%s, '\"%s([^\"]*)\"', '\\1', 'g')".formatted(json, mark);
  }
}
