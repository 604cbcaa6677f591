package dev.weir.project.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.EngineKind;
import dev.weir.base.Location;
import dev.weir.project.Sandbox;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompiledSqlTest {
  private static final String EPHEMERAL = "{{ config(materialized='ephemeral') }}\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select n from {{ ref('b') }}; -- done",
        "from {{ ref('b') }} -- with",
        "-- with a note\n/* with /* nested */ ones */ WITH c as (from {{ ref('b') }}) from c",
        "with\"c\" as (from {{ ref('b') }}) from c, {{ ref('a-1') }} as unused",
        "with recursive_one as (from {{ ref('b') }}) from recursive_one",
        "with /* up */ recursive c(n) as (from {{ ref('a-1') }} union all select n + 1 from c"
            + " where n < 2) select max(n) from c",
        "(with c as (from {{ ref('b') }}) from c) -- done",
      })
  void ephemeralModelsGoInFrontOfAnyQuery(String query, @TempDir Path folder) throws SQLException {
    String sql = withEphemerals(folder).file("models/c.sql", query).compile("c").text();

    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("from (" + sql + "\n)")) {
      assertThat(rows.next()).isTrue();
      assertThat(rows.getInt(1)).isEqualTo(2);
    }
  }

  @Test
  void offsetsLeadBackToTheFileThatWroteThem(@TempDir Path folder) {
    CompiledSql sql =
        withEphemerals(folder)
            .file(
                "models/c.sql",
                "{# one\ntwo #}with\nmine as (from {{ ref('b') }})\n{% if true %}\nfrom mine\n{% endif %}")
            .compile("c");

    assertThat(List.of("with", "select 1", "n + 1", "mine as", "from mine"))
        .map(word -> sql.locationAt(sql.text().indexOf(word)).toString())
        .containsExactly(
            "models/c.sql:2",
            "models/a-1.sql:2",
            "models/b.sql:3",
            "models/c.sql:3",
            "models/c.sql:5");
    assertThat(sql.locationAt(Integer.MAX_VALUE)).isEqualTo(new Location("models/c.sql", 5));
  }

  @Property(seed = "3")
  void onlyTheSemicolonsThatEndTheQueryGo(
      @ForAll("tokens") List<String> tokens, @ForAll("endings") List<String> ending) {
    String query = "select " + String.join(" ", tokens);
    Location place = Location.of("a.sql");

    assertThat(CompiledSql.of(query, offset -> place, EngineKind.DUCKDB).text()).isEqualTo(query);
    assertThat(
            CompiledSql.of(
                    query + ";" + String.join("", ending), offset -> place, EngineKind.DUCKDB)
                .text())
        .isEqualTo(query);
  }

  @Provide
  Arbitrary<List<String>> tokens() {
    return Arbitraries.of(
            "a$b",
            "$1",
            "';'",
            "'it''s --'",
            "'\\'",
            "date'\\'",
            "e'\\';'",
            "E'''\\';'",
            "\"';\"",
            "$$';$$",
            "$t$ $$; $t$",
            "-- it's;\n",
            "/* ' /* ; */ ; */")
        .list()
        .ofMaxSize(6);
  }

  @Provide
  Arbitrary<List<String>> endings() {
    return Arbitraries.of(";", " ", "\r\n", "-- it's done\n", "/* a */").list().ofMaxSize(4);
  }

  private static Sandbox withEphemerals(Path folder) {
    return new Sandbox(folder)
        .file("models/a-1.sql", EPHEMERAL + "select 1 as n;")
        .file("models/b.sql", EPHEMERAL + "select\nn + 1 as n from {{ ref('a-1') }} -- more");
  }
}
