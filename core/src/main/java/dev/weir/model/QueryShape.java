package dev.weir.model;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.write.ColumnNames;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses SQL that cannot become a table or a view, in words that say why. */
public final class QueryShape {
  /** The first word after any comments. */
  private static final Pattern FIRST_WORD =
      Pattern.compile("(?:\\s++|--[^\\n]*+|/\\*.*?\\*/)*+(\\w*)", Pattern.DOTALL);

  private static final Set<String> STATEMENTS =
      Set.of(
          "alter",
          "attach",
          "begin",
          "call",
          "comment",
          "copy",
          "create",
          "delete",
          "drop",
          "grant",
          "insert",
          "install",
          "load",
          "merge",
          "pragma",
          "set",
          "truncate",
          "update",
          "use");

  private QueryShape() {}

  /** Looks at the text alone. What passes may still be refused by the engine. */
  public static void requireQuery(String sql) {
    Matcher first = FIRST_WORD.matcher(sql);
    String word = first.lookingAt() ? first.group(1).toLowerCase(Locale.ROOT) : "";
    if (word.isEmpty() && first.end() == sql.length()) {
      throw Problem.of(ErrorCode.SQL_ERROR, "There is no query: the file renders to nothing.")
          .withHint("Write a select, or set enabled: false.")
          .toException();
    }
    if (STATEMENTS.contains(word)) {
      throw Problem.of(
              ErrorCode.SQL_ERROR,
              "This must be one query, but it begins with %s.",
              word.toUpperCase(Locale.ROOT))
          .withHint("Keep a select here, and move other statements to a pre_hook or post_hook.")
          .toException();
    }
  }

  /** The columns of a query whose columns map by name, so that no two may have the same. */
  public static List<Column> columns(String query, Session session) {
    List<Column> columns = session.describe(query);
    requireDistinct(ColumnNames.of(columns), query, session);
    return columns;
  }

  /**
   * @param names those that the query's columns got in a relation, where DuckDB gives a repeat a
   *     suffix
   */
  private static void requireDistinct(List<String> names, String query, Session session) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    seen.addAll(names);
    boolean maySuffix =
        !session.dialect().isDistributed()
            && names.stream().anyMatch(name -> name.endsWith("_1") && seen.contains(stem(name)));
    seen.clear();
    for (String name :
        maySuffix ? session.list("describe " + Sql.enclosed(query), row -> row.text(0)) : names) {
      if (!seen.add(name)) {
        throw Problem.of(ErrorCode.DUPLICATE_NAME, "The query has two columns named '%s'.", name)
            .withHint("Rename one with 'as', or leave one out with 'exclude'.")
            .toException();
      }
    }
  }

  private static String stem(String name) {
    return name.substring(0, name.length() - "_1".length());
  }
}
