package dev.weir.model.statement;

import dev.weir.engine.SqlDialect;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Rewrite;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One statement of a user's text.
 *
 * @param script the whole text, in which the tokens have their offsets
 * @param tokens at least one, without the closing semicolon
 */
record Statement(String script, List<Token> tokens) {
  static List<Statement> in(String script, SqlDialect dialect) {
    List<Token> tokens = dialect.tokens(script);
    List<Statement> statements = new ArrayList<>();
    int first = 0;
    for (int index = 0; index <= tokens.size(); index++) {
      if (index == tokens.size() || tokens.get(index).is(";")) {
        if (index > first) {
          statements.add(new Statement(script, tokens.subList(first, index)));
        }
        first = index + 1;
      }
    }
    return statements;
  }

  int size() {
    return tokens.size();
  }

  /** The keyword or symbol at an index, in lower case. Empty for anything else. */
  String word(int index) {
    if (index < 0 || index >= size()) {
      return "";
    }
    Token token = tokens.get(index);
    return token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.SYMBOL
        ? token.folded()
        : "";
  }

  /** Whether certain keywords follow each other from an index on. */
  boolean has(int index, String... words) {
    for (int offset = 0; offset < words.length; offset++) {
      if (!word(index + offset).equals(words[offset])) {
        return false;
      }
    }
    return true;
  }

  /** The index after some keywords if they stand at an index, and otherwise that index. */
  int skip(int index, String... words) {
    return has(index, words) ? index + words.length : index;
  }

  boolean mentions(String word) {
    return tokens.stream().anyMatch(token -> token.is(word));
  }

  /** The first index from some index on that has a keyword outside all brackets, or the size. */
  int find(int from, String word) {
    int index = from;
    while (index < size() && !has(index, word)) {
      index = has(index, "(") ? Tokens.closing(tokens, index) + 1 : index + 1;
    }
    return Math.min(index, size());
  }

  Optional<DottedName> name(int index) {
    return DottedName.at(tokens, index);
  }

  /** The statement, ready to be edited and run. */
  Rewrite whole() {
    return part(0, size());
  }

  /** The tokens from one index up to another, of which there must be some. */
  Rewrite part(int from, int to) {
    return new Rewrite(script, tokens.get(from).start(), tokens.get(to - 1).end());
  }

  /** The statement with a name replaced. */
  Rewrite with(DottedName name, String replacement) {
    return replace(whole(), name.first(), name.next(), replacement);
  }

  /** Replaces the tokens from one index up to another. */
  Rewrite replace(Rewrite rewrite, int from, int to, String replacement) {
    return rewrite.replace(tokens.get(from), tokens.get(to - 1), " " + replacement + " ");
  }
}
