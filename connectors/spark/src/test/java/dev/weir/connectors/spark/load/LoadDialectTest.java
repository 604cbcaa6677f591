package dev.weir.connectors.spark.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.base.SparkSettings;
import dev.weir.base.Sql;
import dev.weir.connectors.spark.TestCluster;
import dev.weir.engine.Column;
import dev.weir.engine.Engines;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.LoadDialect.Conjunct;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.Workbench;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pieces of a load's SQL give the same values on both engines. */
@SuppressWarnings("NullAway.Init")
class LoadDialectTest {
  private static final String VALUES =
      """
      select range as id, (range - 2)::tinyint as tiny, (range * -70000)::integer as whole, range << 40 as big,
        [null, '', 'é😀', 'eight by', 'a text of more than two words'][range + 1] as word,
        [1e16, 2e23, 1.5e-5, -0.0::double, 'inf'::double][range + 1] as ratio, (range / 3)::float as single,
        (-range * 1.25)::decimal(6, 2) as price, (range * 1.5)::decimal(18, 3) as wide, -(range * 7)::decimal(30, 0) as huge,
        range % 2 = 0 as even, date '1969-12-30' + range::integer as day,
        timestamp '1969-12-31 23:59:59.5' + to_milliseconds(range * 250) as local, local::timestamptz as moment,
        'a\\x00\\x27'::blob as bytes, [null, [], ['x,y', 'null', null], ['it''s'], ['a b']][range + 1] as words,
        case when range > 0 then {'n': range, 'on': day, 'at': local} end as pair, map {'k': range} as keyed
      from range(5)""";

  private Workbench bench;
  private Engines engines;
  private Session spark;

  @BeforeEach
  void open(@TempDir Path folder) {
    bench = new Workbench(folder, Workbench.DUCKDB);
    engines =
        TestCluster.engines(
            new SparkSettings(TestCluster.remote(), Map.of(), Duration.ofMinutes(1)),
            bench.options("other", Map.of()),
            bench.stage(),
            bench.cancellation());
    spark = engines.session(EngineChoice.of(EngineKind.SPARK));
  }

  @AfterEach
  void close() {
    spark.close();
    engines.close();
    bench.close();
  }

  @Test
  void printsAndHashesValuesOfEveryType() {
    bench.replace("t", VALUES);
    List<Column> columns = bench.session().describe("select * from t");
    List<Column> texts = List.of(new Column("word", "VARCHAR"), new Column("word", "VARCHAR"));
    assertSame(
        sql -> {
          List<String> values =
              new ArrayList<>(List.of(sql.record(columns), sql.upperBits(sql.rowHash(texts))));
          for (Column column : columns) {
            values.add(sql.printed(sql.identifier(column.name()), column.type()));
            values.add(sql.upperBits(sql.rowHash(List.of(column, columns.get(0), column))));
          }
          return values;
        },
        "t order by id");
  }

  @Test
  void readsTimesAndNumbers() {
    bench.replace(
        "t",
        """
        select unnest(['1/2/26', ' 31/12/69 ', '30/2/26', '1/2/2026', '20260304', '2026-W53-1', '2026-W01-7', '2026-060',
          '1 sep 2026', '1  September 2026', '1 Sept 2026', '12:05AM', '12:05pm', '13:05pm', '2026-03-04 1:02:03.5',
          '2026-03-04 01:02:03 +0130', '2026-03-04T10:00Z', '2026-03-04 10:00:00.', '12.0', '1e3', '+5', '1e30', 'x', null]) as text""");
    List<String> formats =
        List.of(
            "%d/%m/%y",
            "%Y%m%d",
            "%G-W%V-%u",
            "%Y-%j",
            "%d %b %Y",
            "%-d %B %Y",
            "%I:%M%p",
            "%x %X.%f",
            "%c %z");
    assertSame(
        sql -> {
          List<String> values = new ArrayList<>(List.of("text"));
          for (String format : formats) {
            String type = format.contains("%z") ? SqlDialect.INSTANT : SqlDialect.TIMESTAMP;
            values.add(sql.printed(sql.parsedTime("text", List.of(format)), type));
          }
          String whole = sql.printed(sql.parsed("text", "INTEGER"), "INTEGER");
          String moment = sql.printed(sql.parsed("text", SqlDialect.INSTANT), SqlDialect.INSTANT);
          values.add(
              "case when contains(text, '2026-03-04') and not contains(text, ' +') then %s else %s end"
                  .formatted(moment, whole));
          return values;
        },
        "t order by text nulls last");
  }

  @Test
  void takesConditionsApart() {
    LoadDialect sql = spark.loadDialect();
    assertThat(
            sql.conjuncts(
                "(a between 1 and 2 and `b c` <> 'x and y') and (d or e > interval 1 day) -- why"))
        .containsExactly(
            new Conjunct(Sql.enclosed("a between 1 and 2"), List.of("a"), true),
            new Conjunct(Sql.enclosed("`b c` <> 'x and y'"), List.of("b c"), false),
            new Conjunct(Sql.enclosed("d or e > interval 1 day"), List.of("d", "e"), true));
    assertThat(Workbench.problemOf(() -> sql.conjuncts("a) or (b")).message())
        .isEqualTo("it is not one condition");
    assertThat(
            sql.renamed("'😀a' = a and a in (select a from t)", name -> Optional.of("new " + name)))
        .isEqualTo("'😀a' = `new a` and `new a` in (select a from t)");
  }

  private void assertSame(Function<LoadDialect, List<String>> values, String from) {
    List<String> expected = rows(bench.session(), values, from);
    List<String> actual = rows(spark, values, from);
    assertThat(actual).hasSameSizeAs(expected);
    assertThat(
            IntStream.range(0, expected.size())
                .filter(index -> !actual.get(index).equals(expected.get(index)))
                .mapToObj(
                    index ->
                        "%n%s on Spark, and%n%s".formatted(actual.get(index), expected.get(index))))
        .isEmpty();
  }

  private static List<String> rows(
      Session session, Function<LoadDialect, List<String>> values, String from) {
    List<String> items = values.apply(session.loadDialect());
    return session
        .list(
            "select " + String.join(", ", items) + " from " + from,
            row ->
                IntStream.range(0, items.size())
                    .mapToObj(index -> index + ": " + row.textOrNull(index))
                    .toList())
        .stream()
        .flatMap(List::stream)
        .toList();
  }
}
