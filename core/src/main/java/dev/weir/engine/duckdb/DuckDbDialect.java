package dev.weir.engine.duckdb;

import dev.weir.base.Mask;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** DuckDB's spelling of what Weir generates. */
public record DuckDbDialect() implements SqlDialect {
  @Override
  public String engineName() {
    return "DuckDB";
  }

  @Override
  public boolean isDistributed() {
    return false;
  }

  @Override
  public List<Token> tokens(String sql) {
    return Tokens.of(sql);
  }

  @Override
  public String identifier(String name) {
    return Sql.identifier(name);
  }

  @Override
  public String literal(String text) {
    return Sql.literal(text);
  }

  @Override
  public String type(String type) {
    return type;
  }

  @Override
  public String allBut(Collection<String> names) {
    return names.isEmpty() ? "*" : "* exclude (" + identifiers(names) + ")";
  }

  @Override
  public String unionByName(List<String> queries) {
    return String.join(" union all by name ", queries);
  }

  @Override
  public String withRowIds(String query) {
    return query;
  }

  @Override
  public String matches(String text, String pattern) {
    return "regexp_matches(" + text + ", " + literal(pattern) + ")";
  }

  @Override
  public String matchesWhole(String text, String pattern) {
    return "regexp_full_match(" + text + ", " + literal(pattern) + ")";
  }

  @Override
  public String hash(List<String> values) {
    return "hash(" + String.join(", ", values) + ")";
  }

  @Override
  public String text(String value, String type) {
    return "cast(" + value + " as varchar)";
  }

  @Override
  public String exact(String value, String type) {
    return "encode(" + text(value, type) + ")";
  }

  @Override
  public String inUtc(String moment, String type) {
    return "make_timestamp(epoch_us(" + moment + "))";
  }

  @Override
  public String epochSeconds(String moment, String type) {
    return "epoch(" + moment + ")";
  }

  @Override
  public String plusMicroseconds(String instant, String count) {
    return "(" + instant + " + to_microseconds(" + count + "))";
  }

  @Override
  public String list(List<String> items) {
    return "[" + String.join(", ", items) + "]";
  }

  @Override
  public String record(Map<String, String> members, String type) {
    return members.entrySet().stream()
        .map(member -> literal(member.getKey()) + ": " + member.getValue())
        .collect(Collectors.joining(", ", "{", "}"));
  }

  @Override
  public String size(String list) {
    return "length(" + list + ")";
  }

  @Override
  public String distinctSize(String list) {
    return "list_unique(%1$s) + (list_count(%1$s) < len(%1$s))::int".formatted(list);
  }

  @Override
  public String json(List<Column> columns) {
    return columns.stream()
        .map(column -> literal(column.name()) + ", " + identifier(column.name()))
        .collect(Collectors.joining(", ", "json_object(", ")::varchar"));
  }

  @Override
  public String refusal(String before, String value, String after) {
    return Casts.refusal(before, value, after);
  }

  @Override
  public String masked(Mask mask, String value, String type) {
    return mask.sql(value);
  }
}
