package dev.weir.jinja.syntax;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.weir.jinja.value.TemplateException;
import java.util.List;

/** A parser's place in the tokens of one template, and how deep it has nested. */
final class Tokens {
  private static final int MAX_NESTING = 100;

  private final List<Token> tokens;
  private final String file;
  private Token current;
  private int index;
  private int nesting;

  Tokens(List<Token> tokens, String file) {
    this.tokens = tokens;
    this.file = file;
    this.current = tokens.get(0);
  }

  Token current() {
    return current;
  }

  Token previous() {
    return tokens.get(index - 1);
  }

  Token following() {
    return tokens.get(Math.min(index + 1, tokens.size() - 1));
  }

  int line() {
    return current.line();
  }

  boolean at(Token.Kind kind) {
    return current.kind() == kind;
  }

  boolean at(String word) {
    return current.is(word);
  }

  @CanIgnoreReturnValue
  Token next() {
    Token token = current;
    current = following();
    index++;
    return token;
  }

  /** Passes the given name or symbol if it is next. */
  @CanIgnoreReturnValue
  boolean take(String word) {
    boolean found = current.is(word);
    if (found) {
      next();
    }
    return found;
  }

  void expect(String word) {
    if (!take(word)) {
      throw expected("'" + word + "'");
    }
  }

  @CanIgnoreReturnValue
  String expect(Token.Kind kind, String description) {
    if (!at(kind)) {
      throw expected(description);
    }
    return next().text();
  }

  String name() {
    return expect(Token.Kind.NAME, "a name");
  }

  void endTag() {
    expect(Token.Kind.END, "the end of the tag");
  }

  /** Steps to the next of some items between commas; false, and past the bracket, at their end. */
  boolean nextItem(int itemsRead, String closing) {
    if (itemsRead > 0 && !at(closing) && !take(",")) {
      throw expected("',' or '" + closing + "'");
    }
    return !take(closing);
  }

  /** Marks this place, for {@link #mentionsSince}. */
  int mark() {
    return index;
  }

  /** Whether a variable of the given name occurs between a mark and this place. */
  boolean mentionsSince(int mark, String name) {
    for (int place = Math.max(mark, 1); place < Math.min(index, tokens.size() - 1); place++) {
      if (tokens.get(place).is(name) && !tokens.get(place - 1).is(".")) {
        if (!tokens.get(place + 1).is("=")) {
          return true;
        } else if (tokens.get(place - 1).is("set")) {
          return false;
        }
      }
    }
    return false;
  }

  void descend() {
    if (++nesting > MAX_NESTING) {
      throw error("blocks and brackets are nested more than " + MAX_NESTING + " deep");
    }
  }

  void ascend() {
    nesting--;
  }

  TemplateException expected(String what) {
    return error("expected " + what + ", but found " + current.describe());
  }

  TemplateException error(String message) {
    return error(line(), message);
  }

  TemplateException error(int line, String message) {
    return Delimiters.error(file, line, message);
  }
}
