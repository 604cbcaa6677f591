package dev.weir.engine.sql;

import dev.weir.engine.sql.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits SQL by an engine's rules for names, strings and comments. It never fails: what is left
 * open runs to the end, and the engine's own parser reports it.
 */
public final class Tokens {
  private final String sql;
  private final List<Token> tokens = new ArrayList<>();
  private final boolean isSpark;
  private int next;

  private Tokens(String sql, boolean isSpark) {
    this.sql = sql;
    this.isSpark = isSpark;
  }

  /** By DuckDB's rules. */
  public static List<Token> of(String sql) {
    return all(new Tokens(sql, false));
  }

  /** By Spark's, where backticks hold a name, and both kinds of quote a string with escapes. */
  public static List<Token> ofSpark(String sql) {
    return all(new Tokens(sql, true));
  }

  private static List<Token> all(Tokens reader) {
    while (reader.next < reader.sql.length()) {
      reader.readOne();
    }
    return reader.tokens;
  }

  /** Whether there is a token at an index, and it is a certain keyword or symbol. */
  public static boolean is(List<Token> tokens, int index, String expected) {
    return index >= 0 && index < tokens.size() && tokens.get(index).is(expected);
  }

  /** The index of the bracket that closes the one at an index, or the list's size if none does. */
  public static int closing(List<Token> tokens, int opening) {
    int depth = 0;
    for (int index = opening; index < tokens.size(); index++) {
      depth += tokens.get(index).is("(") ? 1 : tokens.get(index).is(")") ? -1 : 0;
      if (depth == 0) {
        return index;
      }
    }
    return tokens.size();
  }

  /** Cuts some tokens at a symbol or keyword, wherever it stands outside brackets. */
  public static List<List<Token>> between(List<Token> tokens, String separator) {
    List<List<Token>> pieces = new ArrayList<>();
    int start = 0;
    for (int index = 0; index < tokens.size(); index++) {
      if (tokens.get(index).is("(")) {
        index = closing(tokens, index);
      } else if (tokens.get(index).is(separator)) {
        pieces.add(tokens.subList(start, index));
        start = index + 1;
      }
    }
    pieces.add(tokens.subList(start, tokens.size()));
    return pieces;
  }

  private void readOne() {
    int start = next;
    char first = sql.charAt(start);
    if (isSpace(first)) {
      next++;
    } else if (sql.startsWith("--", start)) {
      while (next < sql.length() && sql.charAt(next) != '\n' && sql.charAt(next) != '\r') {
        next++;
      }
    } else if (sql.startsWith("/*", start)) {
      skipBlockComment();
    } else if (isSpark ? first == '`' || isQuotedPart(start) : first == '"') {
      tokens.add(new Token(Kind.QUOTED_NAME, readQuoted(first, false), start, next));
    } else {
      Kind kind = readOther(first);
      tokens.add(new Token(kind, sql.substring(start, next), start, next));
    }
  }

  /** Spark's text in double quotes is a name where it is part of a dotted one. */
  private boolean isQuotedPart(int start) {
    return sql.charAt(start) == '"'
        && (sql.startsWith(".", start - 1) || sql.startsWith("\".", sql.indexOf('"', start + 1)));
  }

  private Kind readOther(char first) {
    if (first == '\'' || first == '"') {
      readQuoted(first, isSpark);
      return Kind.STRING;
    }
    // Spark's prefix turns escapes off, and DuckDB's turns them on.
    if (Character.toLowerCase(first) == (isSpark ? 'r' : 'e')
        && (sql.startsWith("'", next + 1) || (isSpark && sql.startsWith("\"", next + 1)))) {
      readQuoted(sql.charAt(++next), !isSpark);
      return Kind.STRING;
    }
    if (first == '$' && !isSpark && skipDollarString()) {
      return Kind.STRING;
    }
    next++;
    if (!isWordPart(first)) {
      return Kind.SYMBOL;
    }
    while (next < sql.length() && (isWordPart(sql.charAt(next)) || sql.charAt(next) == '$')) {
      next++;
    }
    return Kind.WORD;
  }

  private String readQuoted(char quote, boolean backslashEscapes) {
    StringBuilder content = new StringBuilder();
    next++;
    while (next < sql.length()) {
      char current = sql.charAt(next++);
      boolean more = next < sql.length();
      if (more
          && (current == quote ? sql.charAt(next) == quote : backslashEscapes && current == '\\')) {
        content.append(sql.charAt(next++));
      } else if (current == quote) {
        break;
      } else {
        content.append(current);
      }
    }
    return content.toString();
  }

  private boolean skipDollarString() {
    int tagEnd = next + 1;
    while (tagEnd < sql.length() && isWordPart(sql.charAt(tagEnd))) {
      tagEnd++;
    }
    if (!sql.startsWith("$", tagEnd) || Character.isDigit(sql.charAt(next + 1))) {
      return false;
    }
    String tag = sql.substring(next, tagEnd + 1);
    int closing = sql.indexOf(tag, tagEnd + 1);
    next = closing < 0 ? sql.length() : closing + tag.length();
    return true;
  }

  private void skipBlockComment() {
    int depth = 0;
    do {
      int step = sql.startsWith("/*", next) ? 1 : sql.startsWith("*/", next) ? -1 : 0;
      depth += step;
      next += step == 0 ? 1 : 2;
    } while (depth > 0 && next < sql.length());
  }

  /** DuckDB takes Unicode's spaces, the zero-width ones too, for plain ones. */
  private static boolean isSpace(char character) {
    return character <= ' '
        || Character.isSpaceChar(character)
        || (character >= 0x200B && character <= 0x200F)
        || character == 0x2060
        || character == 0xFEFF;
  }

  private static boolean isWordPart(char character) {
    return character == '_'
        || Character.isLetterOrDigit(character)
        || (character > 127 && !isSpace(character));
  }
}
