package dev.weir.connectors.spark;

import static dev.weir.engine.Workbench.name;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.engine.Engines;
import dev.weir.engine.QueryFacts;
import dev.weir.engine.Session;
import dev.weir.engine.Workbench;
import dev.weir.write.Writer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A view means what its own engine takes it to mean, whichever engine reads it. */
class CrossingViewsTest {
  @Test
  void eachViewIsComputedAndAnalysedByItsOwnEngine(@TempDir Path folder) {
    try (Workbench bench = new Workbench(folder, TestCluster.BOTH);
        Session spark = ((Engines) bench.engine()).session(EngineChoice.of(EngineKind.SPARK))) {
      bench.replace("stock", "select [1, 2] as list");
      // DuckDB counts a list's places from 1, and Spark from 0.
      bench.view("first", "select list, list[1] as one from stock");
      Writer.defineView(
          spark, bench.stage(), name("second"), "select one, list[1] as two from first");
      assertThat(bench.lines("from second")).containsExactly("1|2");

      bench.replace("stock", "select [3, 4] as list");
      assertThat(bench.lines("from main.second")).containsExactly("3|4");

      for (Session reader : List.of(bench.session(), spark)) {
        bench.view("first", "select list, list[1] as one from stock");
        QueryFacts facts = reader.analyse("select * from second");
        assertThat(facts.relations()).containsExactly(name("first"), name("second"), name("stock"));
        assertThat(facts.repeatable()).isTrue();

        bench.view("first", "select list, random() as one from stock");
        assertThat(reader.analyse("select * from second").repeatable()).isFalse();
      }
      assertThat(spark.analyse("select * from spark_catalog.default.own").repeatable()).isFalse();
    }
  }
}
