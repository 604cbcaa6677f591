package dev.weir.engine.duckdb;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.SqlException;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Rewrite;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A query with the syntax tree that {@code json_serialize_sql} gives for it. */
record QueryTree(String sql, JsonNode serialized) {
  /** SQL that does not parse has a tree with nothing in it. */
  static QueryTree parse(Link link, String sql) {
    String call =
        "select cast(json_serialize_sql(%s, skip_null := true, skip_empty := true) as varchar)"
            .formatted(Sql.literal(sql));
    try {
      String text = link.list(call, row -> row.getString(1)).get(0);
      return new QueryTree(sql, Json.MAPPER.readTree(text));
    } catch (JsonProcessingException tooDeep) {
      return new QueryTree(sql, MissingNode.getInstance());
    }
  }

  /** Empty also for SQL that parses and has no tree, such as a statement that is no query. */
  Optional<SqlException> syntaxError() {
    if (!serialized.path("error_type").asText().equals("parser")) {
      return Optional.empty();
    }
    return Optional.of(
        new SqlException(
            Problem.of(ErrorCode.SQL_ERROR, "%s", serialized.path("error_message").asText()),
            sql,
            EngineError.charOffset(sql, serialized.path("position").asInt(0)),
            SqlException.Kind.STATEMENT,
            null));
  }

  References references() {
    return References.in(serialized);
  }

  JsonNode root() {
    return serialized.at("/statements/0/node");
  }

  /** Whether {@link #replacing} can find every table. The parser gives no place for some forms. */
  boolean placesTables() {
    return references().tables().stream().allMatch(table -> placeOf(table).isPresent());
  }

  /** The query with another in the place of each table, under the name that the table had. */
  String replacing(Function<References.Table, String> queries) {
    List<Token> tokens = Tokens.of(sql);
    Rewrite rewrite = new Rewrite(sql, 0, sql.length());
    for (References.Table table : references().tables()) {
      DottedName name = placeOf(table).orElseThrow();
      String alias = table.node().has("alias") ? " " : " as " + Sql.identifier(name.last());
      rewrite.replace(
          tokens.get(name.first()),
          tokens.get(name.next() - 1),
          Sql.enclosed(queries.apply(table)) + alias);
    }
    return rewrite.text();
  }

  private Optional<DottedName> placeOf(References.Table table) {
    JsonNode place = table.node().path("query_location");
    if (!place.isInt()) {
      return Optional.empty();
    }
    int start = EngineError.charOffset(sql, place.asInt());
    List<Token> tokens = Tokens.of(sql);
    int index = (int) tokens.stream().takeWhile(token -> token.start() < start).count();
    return DottedName.at(tokens, index).filter(name -> name.parts().equals(table.parts()));
  }
}
