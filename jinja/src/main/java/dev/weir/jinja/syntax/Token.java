package dev.weir.jinja.syntax;

import dev.weir.jinja.value.Values;

/**
 * One word of a template.
 *
 * @param text the text itself, except that a string's is its value
 */
record Token(Kind kind, String text, int line) {
  enum Kind {
    DATA,
    OUTPUT_BEGIN,
    TAG_BEGIN,
    /** The end of a tag or of an output. */
    END,
    NAME,
    SYMBOL,
    STRING,
    INTEGER,
    FLOAT,
    END_OF_TEXT
  }

  /** Whether this is the given name or symbol. */
  boolean is(String word) {
    return (kind == Kind.SYMBOL || kind == Kind.NAME) && text.equals(word);
  }

  String describe() {
    return kind == Kind.END_OF_TEXT ? "the end of the template" : Values.repr(text);
  }
}
