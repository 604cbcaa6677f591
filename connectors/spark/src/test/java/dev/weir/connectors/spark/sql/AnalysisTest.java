package dev.weir.connectors.spark.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnalysisTest {
  private static References of(String sql) {
    return new References(new Statement(sql, Statement.DoubleQuotes.TEXT));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          select extract(year from day) from a, b.c join `x``y`.d on 1 = 1  | a b.c x`y.d
          with a as (select * from a), b as (select * from a) table b       | a
          with recursive a as (select 1 union all select * from a) table a  |
          select * from (with a as (select 1) table a), a                   | a
          select (select 1 from "lake"."main"."a") where 'from b' is null   | lake.main.a
          select '😀' from a where exists (from b select 1) -- from c       | a b
          """)
  void findsTheRelationsThatNoWithDefines(String sql, @Nullable String names) {
    assertThat(
            of(sql).sites().stream()
                .map(site -> String.join(".", site.parts()))
                .collect(Collectors.joining(" ")))
        .isEqualTo(Objects.toString(names, ""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select current_date",
        "select CURRENT_TIMESTAMP()",
        "select `now`()",
        "select localtimestamp()",
        "select unix_timestamp()",
        "select date 'today'",
        "select cast(\" Now \" as timestamp)",
        "select rand(1)",
        "select uuid()",
        "select current_user",
        "select monotonically_increasing_id()",
        "select reflect('java.lang.System', 'nanoTime')",
        "select own.function(1)",
        "select a._file from a",
        "select * from a tablesample (1 percent)",
        "select * from a version as of 1",
        "select * from identifier('a')",
        "select * from identifier('a' || 'b')",
        "select * from own_rows(1)",
        "select * from a lateral view own_rows(id) as each",
        "select transform (id) using 'cat' from a"
      })
  void theClockChanceAndTheClusterAreNotRepeatable(String sql) {
    assertThat(of(sql).isRepeatable()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select unix_timestamp(day), sum(id) over (), transform(list, each -> each + 1) from a",
        "select * from range(3) lateral view explode(array(1)) as each where 'nowhere' = 'rand()'"
      })
  void otherQueriesAre(String sql) {
    assertThat(of(sql).isRepeatable()).isTrue();
  }

  @Test
  void splitsAScriptOnlyBetweenStatements() {
    assertThat(Statement.split("-- a;\n;select '😀\\';', `;`;; /* ; */ select r'\\' -- end"))
        .containsExactly("select '😀\\';', `;`", "select r'\\'");
  }
}
