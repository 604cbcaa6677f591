package dev.weir.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.Workbench;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An Iceberg implementation that shares no code with Weir reads a published lake. */
class PyIcebergTest {
  /** Tests run in their module's folder. */
  private static final Path PYTHON = Path.of("../.tools/pyiceberg/bin/python");

  private static final String READER =
      """
      import sys
      from pyiceberg.catalog.sql import SqlCatalog

      table = SqlCatalog("lake", uri="sqlite:///" + sys.argv[1]).load_table("main.claims")
      for condition in sys.argv[2:]:
          for row in table.scan(row_filter=condition).to_arrow().sort_by("id").to_pylist():
              print(condition, *row.values(), sep="|")
      """;

  private static final String CLAIMS =
      """
      select range as id, date '1969-11-15' + (range * 20)::int + %1$d as day,
        if(range %% 4 = 0, null, 'area/' || range %% 2) as area,
        (range * 1.25 + %1$d)::decimal(12,2) as charge, range::hugeint as total,
        [range] as codes, timestamptz '2026-01-01 00:00:00+00' as seen
      from range(%2$s)""";

  @Test
  void readsAPartitionedTableWithDeletes(@TempDir Path directory)
      throws IOException, InterruptedException {
    assertThat(PYTHON).as("PyIceberg is missing: run scripts/test").isExecutable();
    List<String> conditions =
        List.of("id >= 0", "day < '1970-01-01'", "id = 7", "area is null", "area = 'area/1'");
    try (Workbench bench = new Workbench(directory, Workbench.DUCKDB)) {
      Layout layout = Layout.partitionedBy(List.of("year(day)", "area", "bucket(2, id)"));
      for (String query : List.of(CLAIMS.formatted(0, "40"), CLAIMS.formatted(400, "1, 50, 3"))) {
        bench.write(
            "claims", new Write.Upsert(query, layout, List.of("id"), null, "id = 4", List.of()));
      }
      bench.publish();
      assertThat(bench.table("claims").currentSnapshot().summary())
          .containsKey("added-position-deletes");

      ProcessBuilder reader =
          new ProcessBuilder(
              PYTHON.toString(), "-c", READER, directory.resolve("lake/catalog.db").toString());
      reader.command().addAll(conditions);
      Process process = reader.redirectError(ProcessBuilder.Redirect.INHERIT).start();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(process.waitFor()).isZero();
      assertThat(output.replace("None", "null").replace("+00:00", "+00").lines())
          .hasSizeGreaterThan(40)
          .containsExactlyElementsOf(
              conditions.stream()
                  .flatMap(
                      condition ->
                          bench.lines("from claims where " + condition + " order by id").stream()
                              .map(line -> condition + "|" + line))
                  .toList());
    }
  }
}
