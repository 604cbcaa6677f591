package dev.weir.check;

import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the rows that a query joins before it sums them, of which its result shows no number. */
public final class GroupedJoin {
  private static final Set<String> TOTALS = Set.of("sum", "count", "avg");
  private static final Set<String> BEFORE_A_QUERY = Set.of("as", "materialized", "from", "join");
  private static final Set<String> AFTER_THE_ROWS =
      Set.of("select group having window qualify order limit union except intersect ;".split(" "));

  private final String sql;
  private final List<Token> tokens;
  private final List<Join> joins = new ArrayList<>();

  /**
   * A FROM clause that joins, with its WHERE clause, by the indexes of tokens.
   *
   * @param select where its select begins
   * @param end is not included
   */
  private record Join(int select, int from, int end) {}

  private GroupedJoin(String sql) {
    this.sql = sql;
    this.tokens = Tokens.of(sql);
  }

  /**
   * A query with a row for each that the last such join gives, of single rows if there is one. The
   * engine refuses it if the join needs more than the outermost WITH clause.
   *
   * @param sql in DuckDB's dialect
   */
  public static Optional<String> rows(String sql) {
    GroupedJoin query = new GroupedJoin(sql);
    int main = query.search(0, query.tokens.size());
    List<Join> summed =
        query.joins.stream().filter(join -> main >= 0 && query.isSummed(join)).toList();
    return last(summed.stream().filter(query::takesSingleRows))
        .or(() -> last(summed.stream()))
        .map(join -> query.text(0, main) + " select 1 " + query.text(join.from, join.end));
  }

  /** Whether a query joins in a FROM clause, also with a comma. */
  public static boolean hasAnyJoin(String sql) {
    GroupedJoin query = new GroupedJoin(sql);
    query.search(0, query.tokens.size());
    return !query.joins.isEmpty();
  }

  private static Optional<Join> last(Stream<Join> joins) {
    return joins.reduce((earlier, later) -> later);
  }

  /** Notes the joins of a query, the inner ones first, and gives where its first select begins. */
  private int search(int start, int end) {
    int first = -1;
    int select = -1;
    int from = -1;
    boolean joined = false;
    for (int index = start; index <= end; index++) {
      if (index == end || isAny(index, AFTER_THE_ROWS)) {
        if (joined && from >= 0 && !unnests(from, index)) {
          joins.add(new Join(select < 0 ? from : select, from, index));
        }
        select = Tokens.is(tokens, index, "select") ? index : -1;
        from = -1;
        joined = false;
      } else if (tokens.get(index).is("(")) {
        int closing = Math.min(Tokens.closing(tokens, index), end);
        if (isAny(index - 1, BEFORE_A_QUERY)) {
          search(index + 1, closing);
        }
        index = Math.min(closing, end - 1);
      } else if (from < 0
          && tokens.get(index).is("from")
          && !Tokens.is(tokens, index - 1, "distinct")) {
        from = index;
      } else {
        joined |= tokens.get(index).is("join") || (from >= 0 && tokens.get(index).is(","));
      }
      first = first < 0 ? Math.max(select, from) : first;
    }
    return first;
  }

  /** What is summed within the join's own clauses is summed before it. */
  private boolean isSummed(Join join) {
    return IntStream.concat(
            IntStream.range(join.select, join.from), IntStream.range(join.end, tokens.size()))
        .anyMatch(this::sums);
  }

  /** A list may have any number of items. */
  private boolean unnests(int from, int end) {
    return tokens.subList(from, end).stream().anyMatch(token -> token.is("unnest"));
  }

  private boolean takesSingleRows(Join join) {
    return IntStream.range(0, join.end).noneMatch(this::groups);
  }

  private boolean groups(int index) {
    return tokens.get(index).is("group") && Tokens.is(tokens, index + 1, "by");
  }

  private boolean sums(int index) {
    return groups(index)
        || (isAny(index, TOTALS)
            && Tokens.is(tokens, index + 1, "(")
            && !Tokens.is(tokens, Tokens.closing(tokens, index + 1) + 1, "over"));
  }

  private boolean isAny(int index, Set<String> words) {
    return words.stream().anyMatch(word -> Tokens.is(tokens, index, word));
  }

  private String text(int from, int end) {
    return from == end ? "" : sql.substring(tokens.get(from).start(), tokens.get(end - 1).end());
  }
}
