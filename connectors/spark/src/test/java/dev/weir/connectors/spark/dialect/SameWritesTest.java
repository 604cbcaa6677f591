package dev.weir.connectors.spark.dialect;

import static dev.weir.engine.Workbench.name;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Mask;
import dev.weir.base.WeirException;
import dev.weir.connectors.spark.TestCluster;
import dev.weir.engine.Column;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.Workbench;
import dev.weir.project.loads.Scd;
import dev.weir.write.Compaction;
import dev.weir.write.KeyedRows;
import dev.weir.write.KeyedTable;
import dev.weir.write.Keying;
import dev.weir.write.Layout;
import dev.weir.write.Match;
import dev.weir.write.Removal;
import dev.weir.write.Revision;
import dev.weir.write.SchemaChange;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same writes give the same counts and the same tables on both engines. */
class SameWritesTest {
  private static final String ODD = "it's \"a\\b\" `${x}`";
  private static final Instant NOW = Instant.parse("2026-03-04T05:06:07.123456Z");

  @TempDir private Path folder;

  /** What one engine has been seen to do. */
  private record Trial(Workbench bench, List<String> seen) {
    SqlDialect sql() {
      return bench.session().dialect();
    }

    /** A query of rows that are written as values with commas between them. Empty is null. */
    String rows(List<Column> columns, String... lines) {
      List<String> rows = new ArrayList<>();
      for (String line : lines) {
        String[] cells = line.split(",", -1);
        List<String> values = new ArrayList<>();
        for (Column column : columns) {
          String cell = cells[values.size()];
          values.add(
              sql().cast(cell.isEmpty() ? "null" : sql().literal(cell), column.type())
                  + " as "
                  + sql().identifier(column.name()));
        }
        rows.add("select " + String.join(", ", values));
      }
      return String.join(" union all ", rows);
    }

    void write(String table, Write write) {
      seen.add(bench.write(table, write).toString());
    }

    void keep(Keying keying, Instant now, String rows) {
      KeyedTable table =
          new KeyedTable(bench.session(), bench.stage(), name("kept"), keying, Layout.DEFAULT, now);
      seen.add(table.write(new KeyedRows(rows, "(city = 'gone')", List.of()), "").toString());
    }

    void look(String table) {
      String rows = "select * from " + sql().relation(name(table));
      seen.add(bench.session().describe(rows).toString());
      seen.addAll(bench.lines(rows).stream().sorted().toList());
    }
  }

  private List<String> onBoth(Consumer<Trial> script) throws IOException {
    List<List<String>> seen = new ArrayList<>();
    for (Workbench.EngineFactory engine : List.of(Workbench.DUCKDB, TestCluster.SPARK)) {
      try (Workbench bench = new Workbench(Files.createTempDirectory(folder, "lake"), engine)) {
        Trial trial = new Trial(bench, new ArrayList<>());
        script.accept(trial);
        seen.add(trial.seen());
      }
    }
    assertThat(seen.get(1)).containsExactlyElementsOf(seen.get(0));
    return seen.get(0);
  }

  @Test
  void upsertsReplacementsAndCompaction() throws IOException {
    List<Column> columns =
        List.of(
            new Column("id", "BIGINT"),
            new Column(ODD, "VARCHAR"),
            new Column("score", "DOUBLE"),
            new Column("seen", SqlDialect.INSTANT));
    Layout layout = Layout.partitionedBy(List.of("month(seen)"));
    List<String> seen =
        onBoth(
            trial -> {
              trial.write(
                  "t",
                  new Write.Replace(
                      trial.rows(
                          columns,
                          "1,same,1,2026-01-31 23:59:59Z",
                          "2,zero,0.0,2026-01-01",
                          "3,later,1,2026-01-09",
                          ",no key,1,",
                          "5,gone,1,2026-02-01",
                          "6,stays,1,2026-02-02",
                          "7,stays,1,2026-03-01"),
                      layout));
              String changes =
                  trial.rows(
                      columns,
                      "1,same,1,2026-01-31 23:59:59Z",
                      "2,zero,-0.0,2026-01-01",
                      "3,earlier,1,2026-01-08",
                      "," + ODD + ",1,",
                      "5,gone,-1,2026-02-01",
                      "8,new,1,2026-01-02",
                      "9,never there,-1,");
              trial.write(
                  "t",
                  new Write.Upsert(changes, layout, List.of("id"), "seen", "score < 0", List.of()));
              Revision adding =
                  new Revision(
                      Match.STORED + ".id < 7",
                      Match.INCOMING + ".id != 11",
                      Map.of("score", Match.STORED + ".score + 1"));
              trial.write(
                  "t",
                  new Write.Upsert(
                      trial.rows(
                          columns,
                          "1,added to,9,2026-01-01",
                          "7,refused,9,",
                          "10,new,9,2026-03-02",
                          "11,left out,9,"),
                      layout,
                      Match.byColumns(List.of("id")),
                      null,
                      null,
                      List.of(),
                      adding));
              String march = trial.rows(columns, "12,march,1,2026-04-01 01:00:00+02:00");
              Match months = new Match(layout.partitionKey(columns, trial.sql()), List.of());
              trial.write(
                  "t", new Write.ReplaceWhere(march, layout, new Removal.KeysIn(months, march)));
              Compaction.of(trial.bench().stage().findTable(name("t")).orElseThrow())
                  .orElseThrow()
                  .apply(trial.bench().session(), trial.bench().stage());
              Writer.alter(
                  trial.bench().session(),
                  trial.bench().stage(),
                  name("t"),
                  List.of(
                      new SchemaChange.Retype("id", "DECIMAL(9,1)"),
                      new SchemaChange.Add("more", "DATE")));
              trial.look("t");
            });
    assertThat(seen)
        .contains(
            "WriteResult[inserted=1, updated=2, unchanged=2, stale=1, deleted=1, removed=0]",
            "2.0|zero|-0.0|2026-01-01 00:00:00+00|null",
            "null|" + ODD + "|1.0|null|null");
  }

  private static final List<Column> PEOPLE =
      List.of(
          new Column("id", "INTEGER"),
          new Column("city", "VARCHAR"),
          new Column("day", "DATE"),
          new Column(KeyedRows.ARRIVAL, "BIGINT"));

  private static Keying keying(@Nullable String orderBy, Scd scd, String... track) {
    return new Keying(List.of("id"), orderBy, scd, List.of(track));
  }

  @Test
  void previousValuesComeFromVersionsInAnyOrder() throws IOException {
    Keying keying = keying("day", Scd.PREVIOUS, "city");
    List<String> seen =
        onBoth(
            trial -> {
              trial.keep(
                  keying,
                  NOW,
                  trial.rows(
                      PEOPLE,
                      "1,Oslo,,1",
                      "1,Rome,2026-01-03,2",
                      "1,Rome,2026-01-04,3",
                      "2,Bern,2026-01-01,4",
                      ",,2026-01-01,5"));
              trial.keep(
                  keying,
                  NOW,
                  trial.rows(
                      PEOPLE, "1,Lima,2026-01-02,1", "2,gone,2026-01-02,2", ",Kyiv,2026-01-05,3"));
              trial.look("kept");
              trial.look("kept__versions");
            });
    assertThat(seen).contains("1|Rome|2026-01-04|Lima", "null|Kyiv|2026-01-05|null");
  }

  @Test
  void versionsWithoutAnOrderStartAMicrosecondApart() throws IOException {
    Keying keying = keying(null, Scd.HISTORY);
    List<String> seen =
        onBoth(
            trial -> {
              trial.keep(keying, NOW, trial.rows(PEOPLE, "1,Oslo,,1", "1,Rome,,2", "2,Bern,,3"));
              trial.keep(
                  keying,
                  NOW.minusSeconds(1),
                  trial.rows(PEOPLE, "1,Rome,,1", "1,Lima,,2", "2,Bonn,,3"));
              trial.look("kept");
            });
    assertThat(seen).contains("1|Lima|null|2026-03-04 05:06:07.123458+00|null|true");
  }

  @Test
  void noCastChangesAValue() throws IOException {
    List<List<String>> casts =
        List.of(
            List.of("1.5", "DOUBLE", "INTEGER"),
            List.of("1.239", "DECIMAL(9,3)", "DECIMAL(9,2)"),
            List.of("2026-01-01 10:00:00", "TIMESTAMP", "DATE"),
            List.of("007", "VARCHAR", "INTEGER"),
            List.of("2026", "VARCHAR", "DATE"),
            List.of("12345678.50", "VARCHAR", "DOUBLE"),
            List.of("2026-01-01T10:00:00.5Z", SqlDialect.INSTANT, "VARCHAR"));
    List<String> seen =
        onBoth(trial -> casts.forEach(cast -> trial.seen().add(converted(trial, cast))));
    assertThat(seen)
        .containsExactly(
            "INVALID_DATA",
            "INVALID_DATA",
            "INVALID_DATA",
            "INVALID_DATA",
            "INVALID_DATA",
            "1.23456785E7",
            "2026-01-01 10:00:00.5+00");
  }

  private static String converted(Trial trial, List<String> cast) {
    Column from = new Column("value", cast.get(1));
    Column to = new Column("value", cast.get(2));
    String value = trial.bench().session().storage().convert(from, to);
    try {
      return trial
          .bench()
          .session()
          .list(
              "select %s from (%s)".formatted(value, trial.rows(List.of(from), cast.get(0))),
              row -> row.text(0))
          .get(0);
    } catch (WeirException refused) {
      return refused.problem().code().name();
    }
  }

  @Test
  void expressionsAgree() throws IOException {
    List<Column> columns =
        List.of(
            new Column(ODD, "VARCHAR"),
            new Column("plain", "TIMESTAMP"),
            new Column("zoned", SqlDialect.INSTANT),
            new Column("price", "DECIMAL(9,2)"));
    List<String> seen =
        onBoth(
            trial -> {
              SqlDialect sql = trial.sql();
              String text = sql.identifier(ODD);
              List<String> values =
                  List.of(
                      sql.json(columns),
                      sql.masked(Mask.PARTIAL, text, "VARCHAR"),
                      sql.matchesWhole(text, "\\w+"),
                      sql.inUtc("zoned", SqlDialect.INSTANT),
                      sql.cast(sql.epochSeconds("plain", "TIMESTAMP"), "DECIMAL(20,3)"),
                      "(select count(*) from (select false as done) where (done))",
                      sql.distinctSize(sql.list(List.of("1", "null", "1", "null"))));
              String rows =
                  trial.rows(
                      columns,
                      "anna@example.com,1969-12-31 23:59:59.5,9999-12-31 23:59:59.999999Z,1.25",
                      ODD + ",,1500-01-01 00:00:00Z,2.75");
              trial
                  .seen()
                  .addAll(
                      trial
                          .bench()
                          .lines(
                              "select %s from (%s) order by price"
                                  .formatted(String.join(", ", values), rows)));
            });
    assertThat(seen.get(0))
        .endsWith("|a***@example.com|false|9999-12-31 23:59:59.999999|-0.500|0|2");
  }
}
