package dev.weir.engine;

import static dev.weir.engine.Workbench.name;
import static dev.weir.engine.Workbench.problemOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Rows;
import dev.weir.write.Layout;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every engine must do. An engine's own test extends this. */
public abstract class EngineContract {
  protected Path directory;
  protected Workbench bench;

  protected abstract Workbench.EngineFactory factory();

  @BeforeEach
  void open(@TempDir Path temporary) {
    // Every path is one that a glob, a hive layout or careless quoting would misread.
    directory = temporary.resolve("it's [a] *=é?");
    bench = new Workbench(directory, factory());
  }

  @AfterEach
  void close() {
    bench.close();
  }

  protected String export(String statement, ExportFormat format) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    bench.session().export(statement, format, output);
    return output.toString(StandardCharsets.UTF_8);
  }

  @Test
  void readsEachRelationInItsCurrentState() {
    bench.replace("stock", "select 1 as units");
    bench.view("doubled", "select units * 2 as units from lake.main.stock");
    bench.view("top", "select * from doubled");
    assertThat(bench.lines("select * from lake.main.top")).containsExactly("2");

    bench.replace("stock", "select 5 as units, 'new' as note");
    assertThat(bench.lines("select * from MAIN.TOP")).containsExactly("10");

    bench.stage().drop(name("stock"));
    assertThat(problemOf(() -> bench.lines("select * from top")).message()).contains("stock");
  }

  @Test
  void anEmptyTableKeepsItsColumns() {
    bench.replace("nothing", "select cast(1 as smallint) as id where false");
    assertThat(bench.session().rows("select * from nothing", 5))
        .isEqualTo(new Rows(List.of("id"), List.of()));
    assertThat(bench.session().describe("select * from nothing"))
        .containsExactly(new Column("id", "SMALLINT"));
  }

  @Test
  void aViewReadsUnderAnotherDatabaseName() {
    bench.replace("stock", "select 1 as units");
    bench.view("copy", "select units, 'lake.main.stock' as note from lake.main.stock");
    try (Engine other =
            factory().open(bench.options("prod", Map.of()), bench.stage(), new Cancellation());
        Session session = other.session()) {
      assertThat(session.rows("select * from prod.main.copy", 1).values())
          .containsExactly(List.of("1", "lake.main.stock"));
      assertThat(session.analyse("select * from prod.main.copy").relations())
          .containsExactly(name("copy"), name("stock"));
    }
  }

  @Test
  void aMissingTableSuggestsOneOfTheLake() {
    bench.replace("orders", "select 1 as id");
    for (String written : List.of("ordres", "lake.main.ordres", "sales.orders")) {
      assertThat(problemOf(() -> bench.lines("select * from " + written)).hint())
          .isEqualTo("Did you mean 'main.orders'?");
    }
  }

  @Test
  void errorsPointIntoTheUsersSql() {
    bench.replace("stock", "select 'many' as units");
    Map<String, String> culprits =
        Map.of(
            "select 'é😀' as word,\n  nope from stock", "nope",
            "select 'é😀' as word from stock where 1 = = 1", "= 1",
            "select 'é😀' as word,\n  cast(units as integer) as units from stock", "cast");
    culprits.forEach(
        (sql, culprit) -> {
          SqlException failure =
              catchThrowableOfType(SqlException.class, () -> bench.replace("broken", sql));
          assertThat(failure.offsetIn(sql)).as(sql).hasValue(sql.lastIndexOf(culprit));
          assertThat(failure.problem().text()).doesNotContain("copy", "exception_type", "LINE");
        });
  }

  @Test
  void rowsAreExactText() {
    Rows rows =
        bench
            .session()
            .rows("select cast(1.5 as decimal(9,3)) as price, null as note, '' as word", 5);
    assertThat(rows.columns()).containsExactly("price", "note", "word");
    assertThat(rows.values()).containsExactly(Arrays.asList("1.500", null, ""));
  }

  @Test
  void typedRowsAreJavaValues() {
    assertThat(bench.session().typedRows("select 1, 1.50, date '2026-03-01', null, true").values())
        .containsExactly(
            Arrays.asList(1L, new BigDecimal("1.50"), LocalDate.of(2026, 3, 1), null, true));
  }

  @Test
  void aPreviewCountsTheRowsThatItLeavesOut() {
    Preview preview = bench.session().preview("select * from range(100) order by 1 desc;", 2);
    assertThat(preview.rows().values()).containsExactly(List.of("99"), List.of("98"));
    assertThat(preview.total()).isEqualTo(100);
  }

  @Test
  void exportsCsvAndJson() {
    String query =
        "select 'a,b' as word, null as note, '' as empty, cast('nan' as double) as ratio";
    assertThat(export(query, ExportFormat.CSV))
        .isEqualTo("word,note,empty,ratio\n\"a,b\",,\"\",nan\n");
    assertThat(export(query, ExportFormat.JSON))
        .isEqualTo("[{\"word\":\"a,b\",\"note\":null,\"empty\":\"\",\"ratio\":\"NaN\"}]\n");
    assertThat(export("select 1 as id where false", ExportFormat.CSV)).isEqualTo("id\n");
    assertThat(export("select 1 as id where false", ExportFormat.JSON)).isEqualTo("[]\n");
  }

  @Test
  void sessionsWorkSideBySide() {
    bench.replace("shared", "select 0 as id");
    ExecutorService threads = Executors.newFixedThreadPool(3);
    try {
      List<CompletableFuture<Long>> sums =
          IntStream.range(0, 3)
              .mapToObj(worker -> CompletableFuture.supplyAsync(() -> appendTwice(worker), threads))
              .toList();
      assertThat(sums.stream().map(CompletableFuture::join)).containsExactly(0L, 2L, 4L);
    } finally {
      threads.shutdown();
    }
  }

  private long appendTwice(int worker) {
    try (Session session = bench.engine().session()) {
      session.keep("own", "select " + worker + " as step");
      for (int round = 1; round <= 2; round++) {
        Write append = new Write.Append("select id + step as id from shared, own", Layout.DEFAULT);
        Writer.apply(session, bench.stage(), name("part" + worker), append);
        assertThat(session.number("select count(*) from part" + worker)).isEqualTo(round);
      }
      return session.number("select sum(id) from part" + worker);
    }
  }

  @Test
  void aCancelledRunStartsNoStatement() {
    bench.cancellation().request();
    Problem problem = problemOf(() -> bench.lines("select 1"));
    assertThat(problem.code()).isEqualTo(ErrorCode.CANCELLED);
  }
}
