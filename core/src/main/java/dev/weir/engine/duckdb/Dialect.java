package dev.weir.engine.duckdb;

import dev.weir.base.Sql;
import dev.weir.engine.sql.Rewrite;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes SQL that was written for DuckDB 1.x, in the project's directory, mean the same here. */
final class Dialect {
  /** The settings whose defaults DuckDB 2.0 changed in ways that change results. */
  static final String SETTINGS =
      """
      set global lambda_syntax = 'ENABLE_SINGLE_ARROW';
      set global error_on_division_by_zero = false;
      set global regex_match_operator_semantics = 'full';
      set global table_function_identifier_conversion = 'ENABLE_IMPLICIT_STRING'""";

  private final FilePaths files;
  private volatile @Nullable OtherDatabases databases;

  Dialect(FilePaths files) {
    this.files = files;
  }

  FilePaths files() {
    return files;
  }

  /** The engine starts before it has a lake to look names up in. */
  void bind(OtherDatabases others) {
    databases = others;
  }

  Rewrite adapt(String sql) {
    List<Token> tokens = Tokens.of(sql);
    Rewrite rewrite = new Rewrite(sql, 0, sql.length());
    for (int index = 0; index < tokens.size(); index++) {
      if (tokens.get(index).is("current_timestamp")
          && !Tokens.is(tokens, index - 1, ".")
          && Tokens.is(tokens, index + 1, "(")
          && Tokens.is(tokens, index + 2, ")")) {
        rewrite.replace(tokens.get(index), tokens.get(index), "get_current_timestamp");
      }
      // Other warehouses have an information schema in each database. DuckDB has one for all.
      if (Tokens.is(tokens, index - 1, ".")
          && Tokens.is(tokens, index + 1, ".")
          && index > 1
          && tokens.get(index).folded().equals("information_schema")) {
        rewrite.replace(tokens.get(index - 2), tokens.get(index - 2), "system");
      }
    }
    OtherDatabases others = databases;
    if (others != null) {
      others.rename(tokens, rewrite);
    }
    for (Token path : PathTokens.in(tokens)) {
      files
          .actual(path.string().orElse(path.text()))
          .map(path.isName() ? Sql::identifier : Sql::literal)
          .ifPresent(actual -> rewrite.replace(path, path, actual));
    }
    return rewrite;
  }
}
