package dev.weir.ops.export;

import dev.weir.base.Sql;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.List;
import java.util.stream.Collectors;

/** The names of tables as users write them: parts with dots between, in quotes where need be. */
public final class Names {
  private Names() {}

  /** The parts of a text that is one name and nothing else; none for any other text. */
  static List<String> parts(String written) {
    List<Token> tokens = Tokens.of(written);
    return DottedName.at(tokens, 0)
        .filter(name -> tokens.get(0).isName() && name.next() == tokens.size())
        .map(DottedName::parts)
        .orElse(List.of());
  }

  /** The statement that reads a source, which is a table's name or already a statement. */
  public static String statement(String source) {
    List<String> table = parts(source);
    return table.isEmpty() ? source : "select * from " + sql(table);
  }

  static String sql(List<String> parts) {
    return parts.stream().map(Sql::identifier).collect(Collectors.joining("."));
  }
}
