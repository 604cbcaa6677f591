package dev.weir.connectors.spark.sql;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.connectors.spark.sql.References.Site;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.sql.Rewrite;
import dev.weir.engine.sql.Token;
import dev.weir.lake.Relation;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CommonToken;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;

/**
 * The words of a statement outside the names of the lake's relations.
 *
 * @param bound where those names stand
 */
record Words(Statement statement, List<Site> bound, SqlDialect dialect) {
  /**
   * Drops a relation's database and schema from in front of its columns, and gives names the quotes
   * that Spark knows.
   *
   * @param read the relations that the statement reads
   */
  void mend(Rewrite rewrite, List<Relation> read) {
    List<CommonToken> tokens = statement.tokens();
    BitSet taken = new BitSet();
    bound.forEach(
        site ->
            taken.set(
                site.name().getStart().getTokenIndex(), site.name().getStop().getTokenIndex() + 1));
    int index = 0;
    while (index < tokens.size()) {
      CommonToken token = tokens.get(index);
      if (taken.get(token.getTokenIndex())) {
        index++;
        continue;
      }
      int qualifier = qualifierAt(index);
      Token place = statement.span(token, tokens.get(index + Math.max(0, qualifier - 1)));
      if (qualifier > 0) {
        rewrite.replace(place, place, "");
      } else if (looksLikeAlias(index)) {
        rewrite.replace(place, place, "where true and");
      } else if (token.getType() == SqlBaseLexer.DOUBLEQUOTED_STRING) {
        refuseIfColumn(Sql.unquoted(token.getText()), place, read);
      } else if (token.getType() == SqlBaseLexer.BACKQUOTED_IDENTIFIER
          && token.getText().startsWith("\"")) {
        rewrite.replace(place, place, dialect.identifier(Sql.unquoted(token.getText())));
      }
      index += Math.max(1, qualifier);
    }
  }

  /** After a relation, Spark takes {@code where (done)} for an alias with a column's new name. */
  private boolean looksLikeAlias(int index) {
    List<CommonToken> tokens = statement.tokens();
    return tokens.get(index).getType() == SqlBaseLexer.WHERE
        && index + 3 < tokens.size()
        && tokens.get(index + 1).getType() == SqlBaseLexer.LEFT_PAREN
        && tokens.get(index + 3).getType() == SqlBaseLexer.RIGHT_PAREN;
  }

  /** How many tokens from an index on are the {@code lake.main.} of {@code lake.main.orders.id}. */
  private int qualifierAt(int index) {
    if (statement.isDot(index - 1) || !statement.isDot(index + 1) || !statement.isDot(index + 3)) {
      return 0;
    }
    for (Site site : bound) {
      List<String> parts = site.parts();
      for (int skipped = 0; skipped < parts.size() - 1; skipped++) {
        List<String> tail = parts.subList(skipped, parts.size());
        if (begins(index, tail)) {
          return 2 * (tail.size() - 1);
        }
      }
    }
    return 0;
  }

  private boolean begins(int index, List<String> parts) {
    return IntStream.range(0, parts.size())
        .allMatch(
            part ->
                statement.isDot(index + 2 * part + 1)
                    && Sql.unquoted(statement.tokens().get(index + 2 * part).getText())
                        .equalsIgnoreCase(parts.get(part)));
  }

  /** In SQL that was written for DuckDB, Spark would put the name in the place of each value. */
  private void refuseIfColumn(String text, Token place, List<Relation> read) {
    for (Relation relation : read) {
      if (relation.schema().columns().stream()
          .anyMatch(field -> field.name().equalsIgnoreCase(text))) {
        throw statement.failure(
            Problem.of(
                    ErrorCode.SQL_ERROR,
                    "Spark would read %s as a text, but %s has a column of that name.",
                    Sql.identifier(text),
                    relation.name())
                .withHint(
                    "Write %s for the column or %s for the text, or set spark.sql.ansi.doubleQuotedIdentifiers."
                        .formatted(dialect.identifier(text), dialect.literal(text))),
            place.start());
      }
    }
  }
}
