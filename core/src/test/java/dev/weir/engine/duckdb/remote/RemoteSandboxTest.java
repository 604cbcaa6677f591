package dev.weir.engine.duckdb.remote;

import static dev.weir.engine.Workbench.problemOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Cancellation;
import dev.weir.base.RelationName;
import dev.weir.engine.Workbench;
import dev.weir.engine.duckdb.Sandbox;
import dev.weir.lake.Compression;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.LakeView;
import dev.weir.lake.Lenders;
import dev.weir.lake.Relation;
import dev.weir.lake.store.MemoryBucket;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The server's queries read a remote lake, and no other target's. */
class RemoteSandboxTest {
  private static final Sandbox.Screening OPEN =
      new Sandbox.Screening() {
        @Override
        public SortedSet<String> hidden(RelationName relation) {
          return new TreeSet<>();
        }

        @Override
        public String disguise(String value) {
          return value;
        }
      };

  private static long ask(Workbench bench, String query) {
    try (Sandbox sandbox =
        new Sandbox(bench.options("web", Map.of()), bench.stage(), new Cancellation())) {
      return sandbox.session().number(sandbox.admit(query, OPEN).query());
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1 << 20})
  void readsFilesWhetherTheyAreCachedOrStreamed(long cacheBytes, @TempDir Path folder) {
    LakeSettings lake =
        new LakeSettings(folder, "jdbc:sqlite:catalog.db", "s3://memory/lake", Compression.SNAPPY)
            .reaching(new MemoryBucket().settings(folder, cacheBytes));
    try (Workbench bench = new Workbench(lake, Workbench.DUCKDB)) {
      bench.replace("numbers", "select range as id, range % 3 as part from range(10)", "part");

      assertThat(ask(bench, "select sum(id) from numbers where part < 2")).isEqualTo(30);
    }
  }

  @Test
  void doesNotSeeAnotherTargetsLake(@TempDir Path theirs, @TempDir Path ours) {
    try (Workbench lender = new Workbench(theirs, Workbench.DUCKDB)) {
      lender.replace("numbers", "select 7 as id");
      lender.view("shown", "from main.numbers");
      lender.publish();
    }
    LakeSettings lake =
        LakeSettings.inProject(ours)
            .borrowing(Map.of("prod", () -> LakeSettings.inProject(theirs)));
    String query = "select id from main__of_prod.numbers";
    try (Workbench bench = new Workbench(lake, Workbench.DUCKDB)) {
      assertThat(bench.lines(query)).containsExactly("7");
      bench.replace("numbers", "select 1 as id");
      LakeView lent =
          (LakeView) bench.stage().find(new RelationName("main__of_prod", "shown")).orElseThrow();
      assertThat(bench.lines("from main__of_prod.shown")).containsExactly("7");
      assertThat(
              Lenders.seenBy(lent, bench.stage())
                  .find(Workbench.name("numbers"))
                  .map(Relation::name))
          .contains(new RelationName("main__of_prod", "numbers"));
      assertThat(problemOf(() -> ask(bench, query)).message()).contains("numbers");
    }
  }
}
