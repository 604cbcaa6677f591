package dev.weir.engine.duckdb.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Folders;
import dev.weir.engine.EmbeddedSession;
import dev.weir.engine.Session;
import dev.weir.engine.Workbench;
import dev.weir.engine.trace.Tracer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** The promise of a trace: over the traced rows alone, the query gives the selected rows. */
class TracerPropertyTest {
  /** Each gives the columns k and v from one that has them. */
  private static final List<String> STAGES =
      List.of(
          "select k, v from @ where v % 3 <> 0",
          "select k % 3 as k, sum(v)::int as v from @ group by all",
          "select v % 4 as k, count(*)::int as v from @ group by 1 having min(k) > 0",
          "select distinct k, v // 3 as v from @",
          "select k, v - lag(v) over (partition by k order by v) as v from @",
          "select k, (sum(v) over (order by k, v rows between 1 preceding and 1 following))::int as v from @",
          "select k, v from @ qualify row_number() over (partition by k order by v desc) <= 2",
          "select v % 5 as k, (rank() over (partition by k order by v))::int as v from @",
          "select a.k, a.v + b.v as v from @ a join dimension b using (k)",
          "select a.k, coalesce(b.v, -1) as v from @ a left join dimension b on b.k = a.v",
          "select coalesce(a.k, b.k) as k, a.v from @ a full join dimension b on b.v = a.v",
          "select a.k, b.v from @ a join @ b on a.v = b.k",
          "from @ union all from dimension",
          "from @ union select v, k from @",
          "from @ except from dimension",
          "from @ where k in (select k from dimension where v > 2)",
          "from @ a where not exists (from dimension b where b.k = a.v)",
          "select k, (select max(v) from dimension b where b.k <= a.k) as v from @ a",
          "from @ order by v, k limit 6",
          "from @ order by k, v limit 5 offset 2");

  private static Path directory;
  private static Workbench bench;

  @BeforeContainer
  static void open() throws IOException {
    directory = Files.createTempDirectory("trace");
    bench = new Workbench(directory, Workbench.DUCKDB);
    String rows =
        "select nullif(hash(range, 'k') %% 7, 6)::int as k, nullif(hash(range, %d) %% 10, 9)::int as v from range(%1$d)";
    bench.replace("facts", rows.formatted(40));
    bench.replace("dimension", rows.formatted(8));
  }

  @AfterContainer
  static void close() throws IOException {
    bench.close();
    Folders.delete(directory);
  }

  @Provide
  Arbitrary<String> queries() {
    return Arbitraries.of(STAGES).list().ofMinSize(1).ofMaxSize(4).map(TracerPropertyTest::chain);
  }

  @Provide
  Arbitrary<String> conditions() {
    return Arbitraries.of(
        "k = 1", "k = 2", "v = 1", "v > 6", "k is null or v is null", "k + v = 5");
  }

  @Property(seed = "6", tries = 40, shrinking = ShrinkingMode.OFF)
  @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
  void theTracedRowsAloneGiveTheSelectedRows(
      @ForAll("queries") String query, @ForAll("conditions") String condition) {
    try (Session session = bench.engine().session()) {
      Tracer tracer = ((EmbeddedSession) session).tracer();
      Tracer.Findings findings = TraceBench.trace(bench, session, tracer, query, condition);

      String again =
          "with facts as (%s), dimension as (%s) from (%s)"
              .formatted(traced(tracer, "facts"), traced(tracer, "dimension"), query);
      assertThat(
              session
                  .rows("from result where (%s) except from (%s)".formatted(condition, again), 5)
                  .values())
          .isEmpty();
      // Giving up would keep the promise too, so it must be rare, and never for want of a rule.
      assertThat(findings.widenings())
          .noneMatch(reason -> reason.matches(".*cannot be (followed|run).*"));
      Statistics.collect(
          findings.widenings().stream().anyMatch(reason -> reason.contains("fewer rows")));
      Statistics.coverage(coverage -> coverage.check(false).percentage(share -> share > 90));
    }
  }

  private static String traced(Tracer tracer, String table) {
    return tracer.rows(Workbench.name(table)).orElse("select 0 as k, 0 as v where false");
  }

  private static String chain(List<String> stages) {
    List<String> steps = new ArrayList<>();
    String source = "facts";
    for (String stage : stages) {
      String name = "step" + steps.size();
      steps.add(name + " as (" + stage.replace("@", source) + ")");
      source = name;
    }
    return "with " + String.join(", ", steps) + " from " + source;
  }
}
