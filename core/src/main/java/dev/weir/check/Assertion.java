package dev.weir.check;

import dev.weir.base.Sql;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a test says of one relation's rows, where its SQL has a known form. The form is told from
 * the compiled SQL and not from the test's name, so a macro that is overridden cannot mislead.
 *
 * @param relation as the SQL names it
 * @param filter the test's {@code where}
 */
public record Assertion(String relation, String filter, Claim claim) {
  private static final String NAME = "(?:\"[^\"]+\"|`[^`]+`|\\w+)";
  private static final String RELATION = NAME + "(?:\\." + NAME + "){2}";
  private static final String ROWS =
      "(?:(?<table>"
          + RELATION
          + ")|\\(select \\* from (?<filtered>"
          + RELATION
          + ") where (?<filter>.+)\n\\) dbt_subquery)";

  private static final Pattern FORBIDS =
      form("select\\s+\\*\\s+from\\s+" + ROWS + "\\s+where\\s(?<value>.+)");
  private static final Pattern IS_NULL = form("(" + NAME + ") is null");
  private static final Pattern ACCEPTED =
      form(
          "select value_field, count\\(\\*\\) as n_records\nfrom \\(select (?<value>.+) as value_field from "
              + ROWS
              + "\\)\nwhere value_field not in (?<values>\\(.+\\))\ngroup by value_field");
  private static final Pattern UNIQUE =
      form(
          "select unique_field, count\\(\\*\\) as n_records\nfrom \\(select (?<value>.+) as unique_field from "
              + ROWS
              + "\\)\nwhere unique_field is not null\ngroup by unique_field\nhaving count\\(\\*\\) > 1");
  private static final Pattern REFERS =
      form(
          "select from_field\nfrom \\(select (?<value>.+) as from_field from "
              + ROWS
              + "\\)\nanti join \\(select (?<field>"
              + NAME
              + ") as to_field from (?<parent>"
              + RELATION
              + ")\\) on from_field = to_field\nwhere from_field is not null");

  /** With one of these, an expression may be about other rows, or be several expressions. */
  private static final Set<String> BEYOND_A_ROW =
      Set.of(
          "select",
          "table",
          "pivot",
          "unpivot",
          "describe",
          "summarize",
          "over",
          "unnest",
          "unlist",
          "columns",
          "collate");

  /** What must be true of the rows. */
  public sealed interface Claim {}

  /** No row meets a condition. */
  public record Never(String condition) implements Claim {
    /** The column, if the condition is just that it is null. */
    Optional<String> nullColumn() {
      Matcher matcher = IS_NULL.matcher(condition);
      return matcher.matches() ? Optional.of(Sql.unquoted(matcher.group(1))) : Optional.empty();
    }
  }

  /** No two rows have the same key, unless it is null. */
  public record Unique(String key) implements Claim {}

  /** Each key that is not null is in a column of another relation. */
  public record Refers(String key, String parent, String column) implements Claim {}

  public static Optional<Assertion> of(String sql) {
    for (Pattern form : List.of(FORBIDS, UNIQUE, ACCEPTED, REFERS)) {
      Matcher parts = form.matcher(sql);
      if (parts.matches()) {
        String table = parts.group("table");
        String filter = table == null ? parts.group("filter") : "true";
        String relation = table == null ? parts.group("filtered") : table;
        Predicate<String> isPlain = expression -> isOfOneRow(tokens(expression, relation));
        return Optional.of(parts)
            .filter(all -> isPlain.test(filter) && isPlain.test(all.group("value")))
            .filter(all -> !form.equals(ACCEPTED) || isPlain.test(all.group("values")))
            .map(all -> new Assertion(relation, filter, claim(all)));
      }
    }
    return Optional.empty();
  }

  /** The parts of the relation's name. */
  public List<String> relationParts() {
    return DottedName.at(tokens(relation, relation), 0).map(DottedName::parts).orElse(List.of());
  }

  /** The name of the only column that it is about, if its SQL has no expression of the user's. */
  public Optional<String> soleColumn() {
    if (!filter.equals("true")) {
      return Optional.empty();
    }
    if (claim instanceof Unique unique) {
      return Optional.of(Sql.unquoted(unique.key()))
          .filter(name -> tokens(unique.key(), relation).size() == 1);
    }
    return claim instanceof Never never ? never.nullColumn() : Optional.empty();
  }

  /**
   * An expression that has some value in the rows that the test is about, and is null elsewhere.
   */
  String inScope(String value) {
    return filter.equals("true")
        ? Sql.enclosed(value)
        : "case when %s then %s end".formatted(Sql.enclosed(filter), Sql.enclosed(value));
  }

  private static Claim claim(Matcher parts) {
    String value = parts.group("value").strip();
    if (parts.pattern().equals(FORBIDS)) {
      return new Never(value);
    }
    if (parts.pattern().equals(ACCEPTED)) {
      return new Never(Sql.enclosed(value) + " not in " + parts.group("values"));
    }
    return parts.pattern().equals(UNIQUE)
        ? new Unique(value)
        : new Refers(value, parts.group("parent"), parts.group("field"));
  }

  /** The quotes around a relation's name tell whose SQL it is. */
  private static List<Token> tokens(String sql, String relation) {
    return relation.startsWith("`") ? Tokens.ofSpark(sql) : Tokens.of(sql);
  }

  private static boolean isOfOneRow(List<Token> tokens) {
    int depth = 0;
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      depth += token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
      if (depth < 0
          || (depth == 0 && token.is(","))
          || (token.kind() == Token.Kind.WORD && BEYOND_A_ROW.contains(token.folded()))
          || (token.is("from") && Tokens.is(tokens, index - 1, "("))) {
        return false;
      }
    }
    return depth == 0;
  }

  private static Pattern form(String pattern) {
    return Pattern.compile("\\s*" + pattern + "\\s*", Pattern.DOTALL);
  }
}
