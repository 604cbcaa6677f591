package dev.weir.load.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Sql;
import dev.weir.engine.Workbench;
import dev.weir.load.typing.Conventions;
import dev.weir.load.typing.RawColumn;
import dev.weir.load.typing.Target;
import dev.weir.load.typing.TypedRows;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Texts that are packed on disk give what the same texts give in memory. */
class PackingTest {
  private static final long LARGE = 1L << 30;

  enum Kind {
    WHOLE(
        "BIGINT",
        random -> String.valueOf(random.nextLong() >> (6 + random.nextInt(58))),
        "BIGINT|INTEGER|DECIMAL(18,0)|DECIMAL(9,2)|DOUBLE|VARCHAR",
        "007|-0|+1|1.5|1.0|1e3| 4|0x1F|1_000|9223372036854775807|9223372036854775808|n/a|"),
    MONEY(
        "DECIMAL(15,2)",
        random -> BigDecimal.valueOf(random.nextInt() >> random.nextInt(31), 2).toString(),
        "DOUBLE|FLOAT|DECIMAL(12,2)|DECIMAL(6,2)|DECIMAL(20,4)|DECIMAL(12,1)|BIGINT",
        "1.5|7|-0.00|.50|1.239|1.230|9999999999999.99|99999999999999.99|1e2|01.50|nan|1,50"),
    DAY(
        "DATE",
        random -> LocalDate.ofEpochDay(random.nextInt(40_000)).toString(),
        "DATE|TIMESTAMP",
        "infinity|10000-01-01|0044-03-15 (BC)|0001-01-01|2026-3-4|2026-02-30|2026-03-04 10:00:00"),
    MOMENT(
        "TIMESTAMP",
        random -> LocalDate.ofEpochDay(random.nextInt(40_000)) + " 23:59:1" + random.nextInt(10),
        "TIMESTAMP|TIMESTAMP_S|DATE|TIMESTAMP WITH TIME ZONE",
        "-infinity|2026-03-04|2026-03-04T10:00:00|2026-03-04 10:00:00.50|2026-03-04 10:00:00.5"
            + "|2026-03-04 10:00:00.1234567|2026-03-04 10:00:00+02|2026-03-04 24:00:00");

    final String packed;
    final Function<Random, String> usual;
    final String targets;
    final String oddities;

    Kind(String packed, Function<Random, String> usual, String targets, String oddities) {
      this.packed = packed;
      this.usual = usual;
      this.targets = targets;
      this.oddities = oddities;
    }
  }

  @ParameterizedTest
  @EnumSource
  void underEachTypeAndWithEachOddValue(Kind kind, @TempDir Path folder) {
    Random random = new Random(7);
    List<String> usual = Stream.generate(() -> kind.usual.apply(random)).limit(200).toList();
    List<String> types = List.of(kind.targets.split("\\|"));
    try (Workbench bench = new Workbench(folder, Workbench.DUCKDB)) {
      List<String> odd = new ArrayList<>(List.of(usual.get(0)));
      odd.addAll(List.of(kind.oddities.split("\\|", -1)));
      List<RawColumn> columns = new ArrayList<>();
      List<String> values = new ArrayList<>();
      for (String text : odd) {
        // The odd value meets the inferred type and one other, and the usual ones meet them all.
        List<String> tried =
            columns.isEmpty() ? types : List.of(types.get(random.nextInt(types.size())));
        for (int index = -1; index < tried.size(); index++) {
          Target target = index < 0 ? null : Target.inferred(tried.get(index));
          values.add(
              "case place when 201 then %s else text end as %s"
                  .formatted(Sql.literal(text), RawTable.slot(columns.size())));
          columns.add(new RawColumn("c" + columns.size(), columns.size(), RawTable.TEXT, target));
        }
      }
      String query =
          "select 0 as %s, place as %s, %s from unnest([%s, null, null]) with ordinality as given(text, place)"
              .formatted(
                  RawTable.DELIVERY,
                  RawTable.LINE,
                  String.join(", ", values),
                  usual.stream().map(Sql::literal).collect(Collectors.joining(", ")));

      List<String> held = outcome(bench, filled(bench, columns, query, 1), columns);
      RawTable shelved = filled(bench, columns, query, LARGE);
      assertThat(shelved.packing(0)).contains(new Packing(0, kind.packed));
      assertThat(outcome(bench, shelved, columns)).isEqualTo(held);
    }
  }

  private static RawTable filled(
      Workbench bench, List<RawColumn> columns, String query, long bytes) {
    RawTable raw = new RawTable(bench.session());
    raw.expectHashing();
    columns.forEach(column -> raw.expectText(column.slot()));
    raw.insert(query + " where place <= 3", 1);
    raw.insert(query + " where place > 3", bytes);
    return raw;
  }

  /** The texts, their hashes, the types that they get, and their values or reasons. */
  private static List<String> outcome(Workbench bench, RawTable raw, List<RawColumn> columns) {
    String order = ") order by " + RawTable.LINE;
    List<String> lines =
        new ArrayList<>(
            bench.lines(
                "select columns('slot'), " + RawTable.HASH + " from (" + raw.query() + order));
    TypedRows rows = TypedRows.of(bench.session(), raw, Conventions.STANDARD, columns, null);
    lines.add(rows.columns().toString());
    lines.addAll(
        bench.lines(
            "select %s, %s from (%s%s"
                .formatted(Sql.identifiers(rows.names()), RawTable.REASON, rows.query(), order)));
    return lines;
  }
}
