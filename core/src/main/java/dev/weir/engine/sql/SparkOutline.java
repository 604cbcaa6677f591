package dev.weir.engine.sql;

import dev.weir.base.Sql;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Respells a query of Spark's so that DuckDB's parser can tell where its columns come from. The
 * result is never run. What this does not know stays as it is, and then has an unknown origin.
 */
public final class SparkOutline {
  /** Functions that DuckDB has under another name, or whose like it has. */
  private static final Map<String, String> ALIKE =
      Map.ofEntries(
          Map.entry("array", "list_value"),
          Map.entry("collect_list", "list"),
          Map.entry("collect_set", "list"),
          Map.entry("every", "bool_and"),
          Map.entry("explode", "unnest"),
          Map.entry("explode_outer", "unnest"),
          Map.entry("nvl", "coalesce"),
          Map.entry("percentile", "quantile_cont"),
          Map.entry("percentile_approx", "approx_quantile"),
          Map.entry("rand", "random"),
          Map.entry("transform", "list_transform"),
          Map.entry("try_avg", "avg"),
          Map.entry("try_sum", "sum"));

  /** Functions that DuckDB lacks, and whose result is made of their arguments alone. */
  private static final Set<String> PURE =
      Set.of(
          """
          add_months array_join array_size array_sort bround crc32 date_format dateadd from_unixtime \
          from_utc_timestamp get_json_object initcap int locate months_between named_struct \
          regexp_like sha sha2 size sort_array string timestampadd timestampdiff to_date \
          to_timestamp_ntz to_utc_timestamp try_divide try_to_timestamp unix_date unix_micros \
          unix_seconds xxhash64"""
              .split(" ", -1));

  /** With three arguments, these take a bare unit of time first. */
  private static final Set<String> BY_UNIT =
      Set.of("date_add", "date_diff", "dateadd", "datediff", "timestampadd", "timestampdiff");

  private SparkOutline() {}

  public static String of(String query) {
    String sql = withoutPipe(query);
    List<Token> tokens = Tokens.ofSpark(sql);
    Rewrite rewrite = new Rewrite(sql, 0, sql.length());
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      respelt(tokens, index).ifPresent(text -> rewrite.replace(token, token, text));
    }
    return rewrite.text();
  }

  /** Turns the {@code |> set} by which a model's masks are applied into a star that replaces. */
  private static String withoutPipe(String sql) {
    List<Token> tokens = Tokens.ofSpark(sql);
    Deque<Integer> starts = new ArrayDeque<>(List.of(0));
    for (int index = 0; index + 3 < tokens.size() && !starts.isEmpty(); index++) {
      if (tokens.get(index).is("(")) {
        starts.push(index + 1);
      } else if (tokens.get(index).is(")")) {
        starts.pop();
      } else if (sql.startsWith("|> set ", tokens.get(index).start())) {
        int first = starts.element();
        int end = first == 0 ? tokens.size() : Tokens.closing(tokens, first - 1);
        return replacing(sql, tokens.subList(first, index), tokens.subList(index + 3, end));
      }
    }
    return sql;
  }

  private static String replacing(String sql, List<Token> rows, List<Token> assignments) {
    Function<List<Token>, String> text =
        tokens -> sql.substring(tokens.get(0).start(), tokens.get(tokens.size() - 1).end());
    List<List<Token>> each = Tokens.between(assignments, ",");
    if (rows.isEmpty() || each.stream().anyMatch(tokens -> tokens.size() < 3)) {
      return sql;
    }
    String items =
        each.stream()
            .map(
                tokens ->
                    text.apply(tokens.subList(2, tokens.size()))
                        + " as "
                        + text.apply(tokens.subList(0, 1)))
            .collect(Collectors.joining(", "));
    return new Rewrite(sql, 0, sql.length())
        .replace(
            rows.get(0),
            assignments.get(assignments.size() - 1),
            "select * replace (" + items + ") from (" + text.apply(rows) + ")")
        .text();
  }

  private static Optional<String> respelt(List<Token> tokens, int index) {
    Token token = tokens.get(index);
    return switch (token.kind()) {
      case QUOTED_NAME -> Optional.of(Sql.identifier(token.text()));
      // A setting may make double quotes hold a name. A text that is taken for one is just unknown.
      case STRING ->
          token.text().startsWith("\"")
              ? Optional.of(Sql.identifier(Sql.unquoted(token.text())))
              : Optional.of(Sql.literal(token.text().replaceAll("^[rR]?.|.$", "")));
      case WORD -> Tokens.is(tokens, index - 1, ".") ? Optional.empty() : word(tokens, index);
      case SYMBOL -> Optional.empty();
    };
  }

  private static Optional<String> word(List<Token> tokens, int index) {
    String word = tokens.get(index).folded();
    boolean opens = Tokens.is(tokens, index + 1, "(");
    if (word.equals("except") && Tokens.is(tokens, index - 1, "*")) {
      return Optional.of("exclude");
    }
    if (word.equals("left")
        && (Tokens.is(tokens, index + 1, "semi") || Tokens.is(tokens, index + 1, "anti"))) {
      return Optional.of("");
    }
    if (word.equals("rlike") && !opens) {
      return Optional.of("like");
    }
    if (word.matches("\\d+(l|s|y|d|f|bd)")) {
      return Optional.of(word.replaceAll("\\D", ""));
    }
    if (isUnit(tokens, index)) {
      return Optional.of(Sql.literal(word));
    }
    return Optional.ofNullable(PURE.contains(word) ? "concat" : ALIKE.get(word))
        .filter(any -> opens);
  }

  private static boolean isUnit(List<Token> tokens, int index) {
    return index > 1
        && Tokens.is(tokens, index - 1, "(")
        && Tokens.is(tokens, index + 1, ",")
        && BY_UNIT.contains(tokens.get(index - 2).folded())
        && Tokens.between(tokens.subList(index, Tokens.closing(tokens, index - 1)), ",").size()
            == 3;
  }
}
