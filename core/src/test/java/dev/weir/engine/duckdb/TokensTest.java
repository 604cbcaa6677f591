package dev.weir.engine.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Sql;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import dev.weir.engine.types.DuckType;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class TokensTest {
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().withChars("ae1'\"$\\-/*;(),[] \né").ofMaxLength(20);
  }

  @Property(seed = "11", tries = 500)
  void quotedTextIsOneToken(@ForAll("texts") String text) {
    List<Token> tokens = Tokens.of(Sql.literal(text) + " /* /* ' */ */ " + Sql.identifier(text));
    assertThat(tokens).map(Token::text).containsExactly(Sql.literal(text), text);
  }

  @Property(seed = "12", tries = 2000)
  void anyTextSplitsIntoTokensInOrder(@ForAll("texts") String text) {
    int end = 0;
    for (Token token : Tokens.of(text)) {
      assertThat(token.start()).isBetween(end, token.end() - 1);
      end = token.end();
    }
    assertThat(end).isLessThanOrEqualTo(text.length());
  }

  @Property(seed = "13", tries = 500)
  void aTypeReadsBackWhateverItsNames(@ForAll("texts") String text) {
    DuckType members = new DuckType.Leaf("ENUM(" + Sql.literal(text) + ")");
    DuckType map = new DuckType.MapOf(members, new DuckType.ListOf(DuckType.Leaf.NULL, "3"));
    DuckType type =
        new DuckType.ListOf(new DuckType.StructOf(List.of(new DuckType.Field(text, map))), "");
    assertThat(DuckType.parse(type.sql())).isEqualTo(type);
  }
}
