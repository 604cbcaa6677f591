package dev.weir.project.compile;

import dev.weir.base.EngineKind;

/** Finds places in SQL, and is not misled by comments, strings or quoted names. */
final class SqlText {
  private SqlText() {}

  /** The offset of the semicolons that end a statement, or the length if there are none. */
  static int endOfStatement(String sql, EngineKind engine) {
    int end = sql.length();
    if (sql.indexOf(';') >= 0) {
      for (int at = nextToken(sql, 0);
          at < sql.length();
          at =
              nextToken(
                  sql, engine == EngineKind.SPARK ? sparkTokenEnd(sql, at) : tokenEnd(sql, at))) {
        end = sql.charAt(at) == ';' ? Math.min(end, at) : sql.length();
      }
    }
    return end;
  }

  /** The offset after a keyword that is the next token, or -1 if another token is. */
  static int afterKeyword(String sql, int from, String keyword) {
    int start = nextToken(sql, from);
    boolean found =
        sql.regionMatches(true, start, keyword, 0, keyword.length())
            && tokenEnd(sql, start) == start + keyword.length();
    return found ? start + keyword.length() : -1;
  }

  /** Skips space and comments. Block comments nest. */
  private static int nextToken(String sql, int from) {
    int at = from;
    int depth = 0;
    while (at < sql.length()) {
      if (sql.startsWith("/*", at) || (depth > 0 && sql.startsWith("*/", at))) {
        depth += sql.charAt(at) == '/' ? 1 : -1;
        at += 2;
      } else if (depth > 0 || Character.isWhitespace(sql.charAt(at))) {
        at++;
      } else if (sql.startsWith("--", at)) {
        at = after(sql, "\n", at);
      } else {
        break;
      }
    }
    return at;
  }

  private static int tokenEnd(String sql, int start) {
    char first = sql.charAt(start);
    if (first == '\'' || first == '"') {
      // A doubled quote reads as two strings in a row, which comes to the same.
      return after(sql, String.valueOf(first), start + 1);
    }
    if (sql.regionMatches(true, start, "e'", 0, 2)) {
      return escapedStringEnd(sql, start + 2, '\'');
    }
    int end = start + 1;
    if (first == '$') {
      while (end < sql.length() && isWordPart(sql.charAt(end))) {
        end++;
      }
      return sql.startsWith("$", end) ? after(sql, sql.substring(start, end + 1), end + 1) : end;
    }
    while (isWordPart(first)
        && end < sql.length()
        && (isWordPart(sql.charAt(end)) || sql.charAt(end) == '$')) {
      end++;
    }
    return end;
  }

  private static int sparkTokenEnd(String sql, int start) {
    char first = sql.charAt(start);
    if (sql.regionMatches(true, start, "r'", 0, 2) || sql.regionMatches(true, start, "r\"", 0, 2)) {
      return after(sql, sql.substring(start + 1, start + 2), start + 2);
    }
    return switch (first) {
      case '\'', '"' -> escapedStringEnd(sql, start + 1, first);
      case '`' -> after(sql, "`", start + 1);
      default -> tokenEnd(sql, start);
    };
  }

  private static int escapedStringEnd(String sql, int from, char quote) {
    int at = from;
    while (at < sql.length()) {
      if (sql.charAt(at) == '\\' || sql.startsWith("" + quote + quote, at)) {
        at++;
      } else if (sql.charAt(at) == quote) {
        return at + 1;
      }
      at++;
    }
    return sql.length();
  }

  private static boolean isWordPart(char character) {
    return character == '_' || character > 127 || Character.isLetterOrDigit(character);
  }

  private static int after(String sql, String closing, int from) {
    int found = sql.indexOf(closing, from);
    return found < 0 ? sql.length() : found + closing.length();
  }
}
