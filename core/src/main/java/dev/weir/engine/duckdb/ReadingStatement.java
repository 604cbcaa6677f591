package dev.weir.engine.duckdb;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A statement that the user typed, known to be alone and only to read.
 *
 * @param sql without its closing semicolon
 * @param explains whether it is an EXPLAIN, the one kind that cannot stand in brackets
 */
record ReadingStatement(String sql, boolean explains) {
  /** The first words of DuckDB's other statements. Any other word is left to its parser. */
  private static final Set<String> CHANGING =
      Set.of(
          "insert",
          "update",
          "delete",
          "merge",
          "truncate",
          "create",
          "alter",
          "drop",
          "comment",
          "copy",
          "export",
          "import",
          "attach",
          "detach",
          "use",
          "set",
          "reset",
          "pragma",
          "call",
          "install",
          "load",
          "force",
          "checkpoint",
          "vacuum",
          "analyze",
          "analyse",
          "begin",
          "start",
          "commit",
          "end",
          "rollback",
          "abort",
          "prepare",
          "execute",
          "deallocate");

  private static final Set<String> READING =
      Set.of(
          "select",
          "from",
          "with",
          "values",
          "table",
          "describe",
          "desc",
          "summarize",
          "show",
          "pivot",
          "unpivot",
          "pivot_wider",
          "pivot_longer");

  static ReadingStatement of(String text) {
    List<Token> tokens = Tokens.of(text);
    int count = tokens.size();
    while (Tokens.is(tokens, count - 1, ";")) {
      count--;
    }
    if (count == 0) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "The query is empty.").toException();
    }
    tokens = tokens.subList(0, count);
    if (tokens.stream().anyMatch(token -> token.is(";"))) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "Only one statement can be run at a time.")
          .toException();
    }
    boolean explains = Tokens.is(tokens, 0, "explain");
    int start = explains ? explained(tokens) : 0;
    if (start < count) {
      Token first = tokens.get(start);
      // EXPLAIN ANALYZE runs its statement, and no brackets keep that from being any kind.
      if (CHANGING.contains(first.folded())
          || (explains && !first.is("(") && !READING.contains(first.folded()))) {
        throw refusal(first);
      }
    }
    refuseChangesInWith(tokens);
    return new ReadingStatement(text.substring(0, tokens.get(count - 1).end()), explains);
  }

  /** The index at which the statement after EXPLAIN and its options begins. */
  private static int explained(List<Token> tokens) {
    int index = Tokens.is(tokens, 1, "analyze") || Tokens.is(tokens, 1, "analyse") ? 2 : 1;
    if (Tokens.is(tokens, index, "(")
        && index + 1 < tokens.size()
        && !Tokens.is(tokens, index + 1, "(")
        && !READING.contains(tokens.get(index + 1).folded())) {
      while (index < tokens.size() && !tokens.get(index).is(")")) {
        index++;
      }
      index++;
    }
    return index;
  }

  /** WITH may hold a change as one of its parts, or lead up to one. */
  private static void refuseChangesInWith(List<Token> tokens) {
    for (int index = 1; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      boolean opensPart =
          Tokens.is(tokens, index - 1, "(")
              && (Tokens.is(tokens, index - 2, "as")
                  || Tokens.is(tokens, index - 2, "materialized"));
      if (token.kind() == Token.Kind.WORD
          && (opensPart
              ? CHANGING.contains(token.folded())
              : Tokens.is(tokens, index - 1, ")") && beginsChange(tokens, index))) {
        throw refusal(token);
      }
    }
  }

  private static boolean beginsChange(List<Token> tokens, int index) {
    return switch (tokens.get(index).folded()) {
      case "insert", "merge" ->
          Tokens.is(tokens, index + 1, "into") || Tokens.is(tokens, index + 1, "or");
      case "delete" -> Tokens.is(tokens, index + 1, "from");
      case "update" -> tokens.stream().skip(index).anyMatch(token -> token.is("set"));
      default -> false;
    };
  }

  private static RuntimeException refusal(Token keyword) {
    return Problem.of(
            ErrorCode.NOT_SUPPORTED,
            "%s is refused, because this command only reads.",
            keyword.text().toUpperCase(Locale.ROOT))
        .withHint("Use SELECT, FROM, PIVOT, DESCRIBE, SUMMARIZE, SHOW or EXPLAIN.")
        .toException();
  }
}
