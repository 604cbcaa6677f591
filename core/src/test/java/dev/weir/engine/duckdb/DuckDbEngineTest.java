package dev.weir.engine.duckdb;

import static dev.weir.engine.Workbench.name;
import static dev.weir.engine.Workbench.problemOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Engine;
import dev.weir.engine.EngineContract;
import dev.weir.engine.EngineOptions;
import dev.weir.engine.ExportFormat;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.engine.Workbench;
import dev.weir.lake.FileChanges;
import dev.weir.lake.TableEdit;
import dev.weir.write.Layout;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableProperties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DuckDbEngineTest extends EngineContract {
  @Override
  protected Workbench.EngineFactory factory() {
    return Workbench.DUCKDB;
  }

  @Test
  void theInformationSchemaShowsTheWholeLake() {
    String listing = "select table_name, column_name from information_schema.columns order by 1";
    bench.replace("stock", "select 1 as units");
    bench.view("copy", "select * from stock");
    assertThat(bench.lines(listing)).containsExactly("copy|units", "stock|units");

    bench.replace("stock", "select 1 as pieces");
    bench.lines("select * from stock");
    assertThat(bench.lines(listing)).containsExactly("copy|units", "stock|pieces");
  }

  @Test
  void sessionsListTheLakeWhileItChanges() {
    List<CompletableFuture<Long>> counts =
        IntStream.range(0, 4)
            .mapToObj(
                worker ->
                    CompletableFuture.supplyAsync(
                        () -> writeAndList("part" + worker), work -> new Thread(work).start()))
            .toList();

    assertThat(counts.stream().map(CompletableFuture::join)).containsOnly(5L);
  }

  private long writeAndList(String table) {
    long listed = 0;
    try (Session session = bench.engine().session()) {
      for (int round = 0; round < 5; round++) {
        Writer.apply(
            session,
            bench.stage(),
            name(table),
            new Write.Append("select 1 as id", Layout.DEFAULT));
        listed +=
            session.number(
                "select count(*) from information_schema.tables where table_name = '"
                    + table
                    + "'");
      }
    }
    return listed;
  }

  @Test
  void hasSafeDefaults() {
    assertThat(
            bench.lines(
                """
                select current_setting('TimeZone'), current_setting('autoinstall_known_extensions'),
                  list_transform([1], x -> x + 1)"""))
        .containsExactly("UTC|false|[2]");
  }

  @Test
  void theProfilesSettingsReachEverySessionAndTheSpillDirectoryGoes() {
    EngineOptions options =
        bench.options("memory", Map.of("TimeZone", "Asia/Tokyo", "progress_bar_time", "77"));
    try (Engine engine = factory().open(options, bench.stage(), new Cancellation());
        Session session = engine.session()) {
      String query = "select current_setting('TimeZone'), current_setting('progress_bar_time')";
      assertThat(session.rows(query, 1).values()).containsExactly(List.of("Asia/Tokyo", "77"));
    }
    assertThat(options.spillDirectory()).doesNotExist();
  }

  @Test
  void refusesABadProfile() {
    Map.of(
            bench.options("other", Map.of("thraeds", "1")),
            "thraeds",
            bench.options("main", Map.of()),
            "reserved")
        .forEach(
            (options, expected) -> {
              Problem problem =
                  problemOf(() -> factory().open(options, bench.stage(), new Cancellation()));
              assertThat(problem.code()).isEqualTo(ErrorCode.INVALID_CONFIG);
              assertThat(problem.message()).contains(expected);
            });
  }

  @Test
  void relativePathsStartFromTheProject() throws IOException {
    Path project = Files.createDirectory(directory.resolveSibling("project"));
    Files.writeString(project.resolve("units.csv"), "units\n7\n");
    EngineOptions options =
        new EngineOptions("lake", "main", Map.of(), List.of(), project, project.resolve("spill"));
    try (Engine engine = factory().open(options, bench.stage(), new Cancellation());
        Session session = engine.session()) {
      assertThat(session.number("from 'units.csv'")).isEqualTo(7);
      assertThat(session.number("from read_csv('u*.csv')")).isEqualTo(7);
    }
  }

  @Test
  void cancellationInterruptsARunningStatement() {
    Path begun = directory.resolve("begun.csv");
    String endless =
        "copy (select 1) to %s; select sum(hash(range)) from range(1000000000000000)"
            .formatted(Sql.literal(begun.toString()));
    CompletableFuture<Problem> outcome =
        CompletableFuture.supplyAsync(() -> problemOf(() -> bench.session().execute(endless)));
    while (!Files.exists(begun) && !outcome.isDone()) {
      Thread.onSpinWait();
    }
    bench.cancellation().request();
    assertThat(outcome.join().code()).isEqualTo(ErrorCode.CANCELLED);
  }

  @Test
  void findsRelationsHoweverTheyAreNamed() {
    List<String> forms =
        List.of(
            "from lake.%s",
            "from \"MAIN\" /* . */ . \"%s\"",
            "from '%s'",
            "from query_table('%s')",
            "from query('from ' || '%s')",
            "select e'\\'', $$'$$ from %s");
    for (int index = 0; index < forms.size(); index++) {
      bench.replace("form" + index, "select 1 as id");
      assertThat(bench.lines(forms.get(index).formatted("form" + index))).hasSize(1);
    }
  }

  @Test
  void aSchemaMayHaveTheDatabasesName() {
    Write write = new Write.Replace("select 1 as id", Layout.DEFAULT);
    Writer.apply(bench.session(), bench.stage(), new RelationName("lake", "stock"), write);
    assertThat(bench.lines("from lake.lake.stock")).containsExactly("1");
    bench.replace("copy", "from lake.lake.stock");
    assertThat(bench.lines("from lake.main.copy")).containsExactly("1");
    bench.engine().session().close();
  }

  @Test
  void anErrorMayQuoteBytesThatAreNotText() throws IOException {
    Path file =
        Files.write(directory.resolveSibling("latin.csv"), new byte[] {'a', '\n', -23, 'b', '\n'});
    assertThat(problemOf(() -> bench.lines("from " + Sql.literal(file.toString()))).text())
        .contains("utf-8")
        .doesNotContain("exception_type");
  }

  @Test
  void runningOutOfMemorySaysWhatToChange() {
    bench.session().execute("set memory_limit = '20MB'");
    Problem problem = problemOf(() -> bench.lines("select len(list(range)) from range(100000000)"));
    assertThat(problem.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    assertThat(problem.hint()).contains("memory_limit");
  }

  @Test
  void aFullDiskIsNoFaultOfTheRows(@TempDir Path disk) throws IOException {
    // DuckDB removes the file of a failed copy, which must not be the device itself.
    Path full = Files.createSymbolicLink(disk.resolve("full"), Path.of("/dev/full"));
    String copy =
        "copy (from range(100000)) to '" + full + "' (format parquet, use_tmp_file false)";
    SqlException failure =
        catchThrowableOfType(SqlException.class, () -> bench.session().execute(copy));
    assertThat(failure.liesWithMachine()).isTrue();
    assertThat(failure.problem().hint()).contains("Free some space");
  }

  @Test
  void aTemporaryViewSeesLaterWrites() {
    bench.replace("stock", "select 1 as units");
    bench.session().execute("create temp view latest as from stock");
    bench.replace("stock", "select 2 as units");
    assertThat(bench.lines("from latest")).containsExactly("2");
  }

  @Test
  void anErrorInsideAViewHasNoPlaceInItsReader() {
    bench.replace("stock", "select 'many' as units");
    bench.view("counts", "select cast(units as integer) as units from stock");
    String sql = "select units as " + "long_name_".repeat(20) + " from counts";
    assertThat(catchThrowableOfType(SqlException.class, () -> bench.lines(sql)).offsetIn(sql))
        .isEmpty();
  }

  @Test
  void runsEveryKindOfReadingStatement() {
    bench.replace("stock", "select 'bolt' as item, 4 as units");
    Map.of(
            "describe stock", "units,INTEGER",
            "show tables; -- all of them", "stock",
            "summarize stock", "units,INTEGER,4",
            "pivot stock on item using sum(units)", "bolt\n4",
            "explain (format json) select * from stock", "physical_plan",
            "explain analyze from stock", "analyzed_plan",
            "select ';' as \"update\", count(*) \"delete\" from stock", ";,1")
        .forEach(
            (statement, part) -> assertThat(export(statement, ExportFormat.CSV)).contains(part));
  }

  @Test
  void refusesByNameAStatementThatDoesNotRead() {
    Map.of(
            "insert into stock values (1)", "INSERT",
            "/* select */ Drop table stock", "DROP",
            "set threads = 1", "SET",
            "explain analyze create table made as select 1", "CREATE",
            "explain (analyze) delete from stock", "DELETE",
            "with part as (select 1) update stock set units = 1", "UPDATE",
            "with part as materialized (delete from stock returning *) from part", "DELETE",
            "select 1; select 2", "one statement",
            " ; ", "empty")
        .forEach(
            (statement, named) ->
                assertThat(problemOf(() -> bench.session().preview(statement, 1)).message())
                    .contains(named));
  }

  @Test
  void exportsKeepEveryDigit() throws IOException {
    String query = "select 9232379236109516801::hugeint as total, to_microseconds(1) as span";
    Path file = directory.resolveSibling("result.parquet");
    try (OutputStream output = Files.newOutputStream(file)) {
      bench.session().export(query, ExportFormat.PARQUET, output);
    }
    assertThat(bench.lines("from " + Sql.literal(file.toString())))
        .containsExactly("9232379236109516801|00:00:00.000001");
    assertThat(export(query + " from range(2)", ExportFormat.JSON))
        .contains("\"},\n{\"total\":9232379236109516801,");
  }

  @Test
  void typedRowsReachIntoNestedValues() {
    String query =
        """
        select {times: [timestamp '2026-03-29 02:30:00'], names: map {1: 'one'}},
          18446744073709551615::ubigint, timestamptz '2026-01-01 00:00:00+01', 'infinity'::date,
          '-inf'::double, 'ab'::blob""";
    assertThat(bench.session().typedRows(query).values().get(0))
        .containsExactly(
            Map.of(
                "times", List.of(LocalDateTime.of(2026, 3, 29, 2, 30)), "names", Map.of(1L, "one")),
            new BigInteger("18446744073709551615"),
            OffsetDateTime.parse("2025-12-31T23:00Z"),
            "infinity",
            Double.NEGATIVE_INFINITY,
            new byte[] {'a', 'b'});
  }

  @Test
  void followsAnotherWritersLayoutByNestedFields() {
    String rows = "select 'outer' as region, {region: 'inner', rank: 1} as address";
    bench.replace("nested", rows);
    TableEdit edit = bench.stage().edit(Workbench.name("nested"));
    edit.setSpec(PartitionSpec.builderFor(edit.schema()).identity("address.region").build());
    edit.setSortOrder(SortOrder.builderFor(edit.schema()).asc("address.rank").build());

    assertThat(bench.session().storage().writeData(rows, edit, RowOrder.PREFERRED))
        .map(file -> file.partition().get(0, String.class))
        .containsExactly("inner");
  }

  @Test
  void refusesByNameWhatOtherWritersMayLeave() {
    assertRefused(
        "equality deletes",
        edit -> {
          DeleteFile deletes =
              FileMetadata.deleteFileBuilder(edit.spec())
                  .ofEqualityDeletes(1)
                  .withPath(edit.newDataFolder().directory().resolve("keys.parquet").toString())
                  .withFileSizeInBytes(1)
                  .withRecordCount(1)
                  .build();
          edit.change(new FileChanges(List.of(), List.of(deletes), List.of(), List.of(), 0));
        });
    assertRefused(
        "ORC files",
        edit ->
            edit.append(
                List.of(
                    DataFiles.builder(edit.spec())
                        .withPath(edit.newDataFolder().directory().resolve("rows.orc").toString())
                        .withFileSizeInBytes(1)
                        .withRecordCount(1)
                        .build())));
    assertRefused(
        "name mapping",
        edit -> edit.setProperties(Map.of(TableProperties.DEFAULT_NAME_MAPPING, "[]")));
  }

  private void assertRefused(String feature, Consumer<TableEdit> change) {
    bench.stage().drop(name("outside"));
    bench.replace("outside", "select 1 as id");
    assertThat(bench.lines("from outside")).containsExactly("1");
    TableEdit edit = bench.stage().edit(name("outside"));
    change.accept(edit);
    edit.apply();

    Problem problem = problemOf(() -> bench.lines("from outside"));
    assertThat(problem.code()).isEqualTo(ErrorCode.NOT_SUPPORTED);
    assertThat(problem.message()).contains("main.outside", feature);
    assertThat(bench.lines("select 2 as outside")).containsExactly("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"80MB", "-1"})
  void longTextsAreWrittenWithinAnyMemoryLimit(String limit) {
    bench.session().execute("set threads = 2; set memory_limit = '" + limit + "'");
    String texts = "select repeat(md5(range::varchar), 32) as body from range(100000)";
    String file = bench.session().setAside(texts, RowOrder.IRRELEVANT);
    bench.write("texts", new Write.Append("from " + file, Layout.DEFAULT));
    assertThat(bench.lines("select sum(strlen(body)) from texts")).containsExactly("102400000");
  }
}
