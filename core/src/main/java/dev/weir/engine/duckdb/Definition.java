package dev.weir.engine.duckdb;

import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Rewrite;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * A statement that makes a macro, a type or a sequence.
 *
 * @param statement without TEMP, so that it serves every connection
 */
record Definition(List<String> name, String statement) {
  private static final Set<String> KINDS = Set.of("macro", "function", "type", "sequence");

  static Optional<Definition> of(String statement) {
    List<Token> tokens = Tokens.of(statement);
    if (!Tokens.is(tokens, 0, "create")) {
      return Optional.empty();
    }
    Rewrite lasting = new Rewrite(statement, 0, statement.length());
    int kind = Tokens.is(tokens, 1, "or") ? 3 : 1;
    if (Tokens.is(tokens, kind, "temp") || Tokens.is(tokens, kind, "temporary")) {
      lasting.replace(tokens.get(kind), tokens.get(kind), "");
      kind++;
    }
    if (kind >= tokens.size() || !KINDS.contains(tokens.get(kind).folded())) {
      return Optional.empty();
    }
    return DottedName.at(tokens, kind + (Tokens.is(tokens, kind + 1, "if") ? 4 : 1))
        .map(name -> new Definition(name.parts(), lasting.text()));
  }

  /** The last part of the name, in lower case. */
  String word() {
    return name.get(name.size() - 1).toLowerCase(Locale.ROOT);
  }

  /** The schema of the lake's database that the name gives, if it may give one. */
  Optional<String> schema(String database) {
    boolean inDatabase = name.get(0).equalsIgnoreCase(database);
    return name.size() == (inDatabase ? 3 : 2)
        ? Optional.of(name.get(name.size() - 2))
        : Optional.empty();
  }
}
