package dev.weir.connectors.spark.storage;

import static dev.weir.engine.Workbench.name;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.connectors.spark.TestCluster;
import dev.weir.engine.Engines;
import dev.weir.engine.Session;
import dev.weir.engine.Workbench;
import dev.weir.lake.LakeTable;
import dev.weir.write.Layout;
import dev.weir.write.Write;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyBoundsTest {
  private static final List<String> KEY = List.of("id", "word", "day", "local", "instant", "price");

  @Test
  void keepsJustTheFilesThatMayHoldAKey(@TempDir Path folder) {
    try (Workbench bench = new Workbench(folder, TestCluster.BOTH);
        Session spark = ((Engines) bench.engine()).session(EngineChoice.of(EngineKind.SPARK))) {
      for (String id : List.of("1", "2", "3", "null::int")) {
        bench.write(
            "stock",
            new Write.Append(
                """
                select id, '😀' || id as word, date '2026-01-01' + id as day,
                  timestamp '1969-12-31 23:59:59' + to_microseconds(id) as local,
                  local::timestamptz as instant, id * 0.5 as price from (select %s as id)"""
                    .formatted(id),
                Layout.DEFAULT));
      }
      LakeTable table = bench.stage().findTable(name("stock")).orElseThrow();
      KeyBounds bounds = new KeyBounds(spark, table);

      assertThat(bounds.narrowed(KEY, "select * from stock where id = 2"))
          .containsExactly(table.files().get(1));
      assertThat(bounds.narrowed(KEY, "select * from stock where id = 3 or id is null"))
          .containsExactly(table.files().get(2), table.files().get(3));
    }
  }
}
