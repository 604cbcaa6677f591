package dev.weir.load.rows;

import static dev.weir.load.rows.RawTable.DELETION;
import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.LINE;
import static dev.weir.load.rows.RawTable.ROW;
import static dev.weir.load.rows.RawTable.slot;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.Column;
import dev.weir.engine.Workbench;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RawTableTest {
  @ParameterizedTest
  @ValueSource(longs = {1, 7L << 20, 10L << 20, 1L << 30})
  void rowsAreTheSameInMemoryAndOnDisk(long bytes, @TempDir Path folder) {
    try (Workbench bench = new Workbench(folder, Workbench.DUCKDB)) {
      RawTable raw = new RawTable(bench.session());
      raw.expect(0, "DECIMAL(4,1)");
      raw.insert("select 0 as %s, 1.5 as %s".formatted(DELIVERY, slot(0)), bytes);
      raw.insert("select 1 as %s, unnest([4, 3, 2]) as %s".formatted(DELIVERY, slot(0)), bytes);
      raw.expectText(0);
      raw.expect(1, "DATE");
      raw.delete(slot(0) + " = '3.0'");
      raw.insert(
          "select 2 as %s, '3.0' as %s, '2026-01-02' as %s".formatted(DELIVERY, slot(0), slot(1)),
          bytes);
      raw.expect(2, "HUGEINT");
      raw.insert("select 3 as %s, 36893488147419103233 as %s".formatted(DELIVERY, slot(2)), bytes);
      String table = raw.updatable(RawTable.among(List.of(1)));
      bench.session().execute("update %s set %s = 7 where %s = 1".formatted(table, LINE, DELIVERY));

      String columns = String.join(", ", LINE, DELETION, slot(0), slot(1), slot(2));
      assertThat(
              bench.lines(
                  "select %s from (%s) order by %s, %s"
                      .formatted(columns, raw.query(), DELIVERY, ROW)))
          .containsExactly(
              "null|false|1.5|null|null",
              "7|false|4.0|null|null",
              "7|false|2.0|null|null",
              "null|false|3.0|2026-01-02|null",
              "null|false|null|null|36893488147419103233");
      assertThat(bench.lines("select count(distinct %s) from (%s)".formatted(ROW, raw.query())))
          .containsExactly("5");
      assertThat(raw.bringer(1, "DATE")).isEqualTo(2);
      assertThat(raw.bringer(2, "HUGEINT")).isEqualTo(3);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, BIGINT", "1073741824, BIGINT", "1073741824, HUGEINT"})
  void derivedRowsAreWorkedOutOnceAndFollowEachChange(
      long bytes, String type, @TempDir Path folder) {
    try (Workbench bench = new Workbench(folder, Workbench.DUCKDB)) {
      RawTable raw = new RawTable(bench.session());
      raw.expectText(0);
      raw.insert(
          "select 0 as %s, unnest(['9007199254740993', '2']) as %s".formatted(DELIVERY, slot(0)),
          bytes);
      String query =
          "select %s::%s as number, uuid() as draw from (%s)".formatted(slot(0), type, raw.query());
      List<Column> columns = List.of(new Column("number", type));
      String derived = raw.derive(query, columns);
      String numbers = "select number from (%s) order by 1".formatted(derived);
      assertThat(bench.lines(derived)).isEqualTo(bench.lines(derived));
      assertThat(bench.lines(numbers)).containsExactly("2", "9007199254740993");

      raw.delete(slot(0) + " = '2'");
      assertThat(bench.lines(numbers)).containsExactly("9007199254740993");
      raw.derive(query, columns);
      raw.insert("select 1 as %s, '3' as %s".formatted(DELIVERY, slot(0)));
      assertThat(bench.lines(numbers)).containsExactly("3", "9007199254740993");

      String table = raw.updatable("true");
      String later = raw.derive(query, columns);
      bench.session().execute("update %s set %s = '4'".formatted(table, slot(0)));
      assertThat(bench.lines("select number from (" + later + ")")).containsExactly("4", "4");
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 7L << 20, 1L << 30})
  void batchesThatAreFilledApartSeeTheirOwnRowsAndEndUpTogether(long bytes, @TempDir Path folder) {
    try (Workbench bench = new Workbench(folder, Workbench.DUCKDB)) {
      RawTable raw = new RawTable(bench.session());
      raw.expectText(0);
      String texts =
          "select string_agg(%1$s, ' ' order by %1$s) from %2$s".formatted(slot(0), RawTable.NAME);
      raw.fillApart(
          List.of(1, 2, 3, 4),
          delivery -> {
            raw.insert(
                "select %1$d as %2$s, unnest(['%1$d0', '%1$d1']) as %3$s"
                    .formatted(delivery, DELIVERY, slot(0)),
                bytes);
            raw.delete("%s = '%d0'".formatted(slot(0), delivery));
            assertThat(bench.lines(texts + " where " + RawTable.among(List.of(delivery))))
                .containsExactly(delivery + "1");
          });
      assertThat(bench.lines(texts)).containsExactly("11 21 31 41");
    }
  }
}
