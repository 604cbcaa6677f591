package dev.weir.engine.duckdb;

import java.util.Locale;

/**
 * A piece of SQL text.
 *
 * @param text of a quoted name, the name itself; otherwise as it is written
 * @param end the offset just past it
 */
record Token(Kind kind, String text, int start, int end) {
  enum Kind {
    /** A keyword, a bare name or a run of digits. */
    WORD,
    QUOTED_NAME,
    STRING,
    /** Any other single character. */
    SYMBOL
  }

  /** Whether this is a certain keyword or symbol. */
  boolean is(String expected) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(expected);
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  String folded() {
    return text.toLowerCase(Locale.ROOT);
  }
}
