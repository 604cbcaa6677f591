package dev.weir.engine.sql;

import java.util.Locale;
import java.util.Optional;

/**
 * A piece of SQL text.
 *
 * @param text of a quoted name, the name itself; otherwise as it is written
 * @param end the offset just past it
 */
public record Token(Kind kind, String text, int start, int end) {
  /** The kinds that matter for finding names. */
  public enum Kind {
    /** A keyword, a bare name or a run of digits. */
    WORD,
    QUOTED_NAME,
    STRING,
    /** Any other single character. */
    SYMBOL
  }

  /** Whether this is a certain keyword or symbol. */
  public boolean is(String expected) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(expected);
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** The content of a string in plain single quotes. Empty for any other token. */
  public Optional<String> string() {
    return kind == Kind.STRING && text.length() > 1 && text.startsWith("'") && text.endsWith("'")
        ? Optional.of(text.substring(1, text.length() - 1).replace("''", "'"))
        : Optional.empty();
  }

  public String folded() {
    return text.toLowerCase(Locale.ROOT);
  }
}
