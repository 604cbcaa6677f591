package dev.weir.connectors.spark;

import static dev.weir.engine.Workbench.name;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.engine.Engines;
import dev.weir.engine.Session;
import dev.weir.engine.Workbench;
import dev.weir.write.Layout;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What DuckDB has written, Spark reads and writes again with no value changed. */
class CrossingTypesTest {
  private static final String SHARED =
      """
      select true as truth, (-128)::tinyint as tiny, 32767::smallint as small, 1 as whole,
        9223372036854775807 as big, '-0'::float as single, 'nan'::double as wide,
        '-99999999999999999999999999999999999.999'::decimal(38,3) as exact,
        date '0001-01-01' as first_day, date '1582-10-10' as lost_day,
        timestamp '1500-02-28 23:59:59.999999' as local, timestamptz '2026-03-29 01:30:00+02' as instant,
        'é😀' || chr(0) || ' ' as "It's a.b `c`", '\\x00\\xFF'::blob as bytes, null as nothing,
        [1, null]::smallint[] as list, map {'k': [1.5]} as pairs, {'a b': {'c': date '2026-01-01'}} as nested""";

  private static final String DUCKDB_ONLY =
      """
      select 18446744073709551615::ubigint as unsigned, sum(9223372036854775807) * 4 as huge,
        'b'::enum('b', 'a') as kind, '{"a": 1}'::json as document, interval '1 month 2 days' as span,
        '0e984725-c51c-4bf4-9960-e1c80e27aba0'::uuid as id""";

  @Test
  void valuesComeBackAsTheyWent(@TempDir Path folder) {
    try (Workbench bench = new Workbench(folder, TestCluster.BOTH);
        Session spark = ((Engines) bench.engine()).session(EngineChoice.of(EngineKind.SPARK))) {
      bench.replace("shared", SHARED);
      bench.replace("own", DUCKDB_ONLY);

      for (String table : List.of("shared", "own")) {
        Writer.apply(
            spark,
            bench.stage(),
            name(table + "_copy"),
            new Write.Replace("select * from " + table, Layout.DEFAULT));
        assertThat(bench.lines("from " + table + "_copy")).isEqualTo(bench.lines("from " + table));
      }

      assertThat(bench.session().describe("from shared_copy"))
          .isEqualTo(bench.session().describe("from shared"));
    }
  }
}
