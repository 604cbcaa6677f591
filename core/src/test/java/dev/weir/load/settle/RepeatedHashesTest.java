package dev.weir.load.settle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.Workbench;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepeatedHashesTest {
  /** Among them are the ends of the ranges, for two, four and 32 of those. */
  private static final String TWICE =
      """
      select hash(range) as key from range(100)
      union select ((range::hugeint << 59) + edge)::ubigint
      from range(32), (values (0), ((1::hugeint << 59) - 1)) as edges(edge)""";

  @ParameterizedTest
  @ValueSource(longs = {1, 200, 300, 400, 1000, 1100, 2000})
  void areTheSameHoweverManyAreCountedAtOnce(long atOnce, @TempDir Path folder) {
    try (Workbench bench = new Workbench(folder, Workbench.DUCKDB)) {
      String all =
          "from (%1$s) union all from (%1$s) union all select hash(range) from range(100, 800)"
              .formatted(TWICE);
      long count = new RepeatedHashes(bench.session(), atOnce).into("found", all, () -> 1200);
      assertThat(bench.lines("from found order by 1"))
          .hasSize((int) count)
          .isEqualTo(bench.lines("from (" + TWICE + ") order by 1"));
    }
  }
}
