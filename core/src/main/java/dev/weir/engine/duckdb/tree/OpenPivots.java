package dev.weir.engine.duckdb.tree;

import dev.weir.base.Sql;
import dev.weir.engine.sql.Rewrite;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.ArrayList;
import java.util.List;

/**
 * A PIVOT that takes its columns from the data has no syntax tree. With a stand-in for its list of
 * values it has one.
 */
public final class OpenPivots {
  public static final String STAND_IN = "weir: any value";

  private static final String LIST = " IN (" + Sql.literal(STAND_IN) + ")";
  private static final List<String> ENDS = List.of(")", "using", "group", "order", "limit");

  private OpenPivots() {}

  /** A query with the stand-in wherever a pivot lists no values. */
  public static String closed(String sql) {
    List<Token> tokens = Tokens.of(sql);
    Rewrite rewrite = new Rewrite(sql, 0, sql.length());
    for (int index = 0; index < tokens.size(); index++) {
      if (tokens.get(index).is("pivot") || tokens.get(index).is("pivot_wider")) {
        for (Token last : unlisted(tokens, index)) {
          rewrite.replace(last, last, sql.substring(last.start(), last.end()) + LIST);
        }
      }
    }
    return rewrite.text();
  }

  /** The last token of each expression after ON that has no IN. */
  private static List<Token> unlisted(List<Token> tokens, int pivot) {
    int index = pivot;
    while (!Tokens.is(tokens, index, "on")) {
      if (ends(tokens, index) || Tokens.is(tokens, index, "join")) {
        return List.of();
      }
      index = next(tokens, index);
    }
    List<Token> lasts = new ArrayList<>();
    boolean listed = false;
    while (!ends(tokens, index)) {
      listed = !Tokens.is(tokens, index, ",") && (listed || Tokens.is(tokens, index, "in"));
      index = next(tokens, index);
      if (!listed && (ends(tokens, index) || Tokens.is(tokens, index, ","))) {
        lasts.add(tokens.get(index - 1));
      }
    }
    return lasts;
  }

  private static boolean ends(List<Token> tokens, int index) {
    return index >= tokens.size() || ENDS.stream().anyMatch(tokens.get(index)::is);
  }

  private static int next(List<Token> tokens, int index) {
    int last = Tokens.is(tokens, index, "(") ? Tokens.closing(tokens, index) : index;
    return Math.min(Math.max(last, index) + 1, tokens.size());
  }
}
