package dev.weir.load.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.Workbench;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlicesTest {
  @Test
  void aJoinInSlicesGivesEachOfItsRowsOnce(@TempDir Path folder) {
    try (Workbench bench = new Workbench(folder, Workbench.DUCKDB)) {
      String missing =
          new Slices(bench.session(), 3)
              .collect(
                  slice ->
                      "from (%s) as given anti join (%s) as held on given.id is not distinct from held.id"
                          .formatted(
                              slice.of("select nullif(range, 7) as id from range(1000)", "id"),
                              slice.of("select nullif(range, 7) as id from range(2, 999)", "id")));
      assertThat(bench.session().list("from (" + missing + ") order by id", row -> row.number(0)))
          .containsExactly(0L, 1L, 999L);
    }
  }
}
