package dev.weir.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Weir;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.LakeTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
  @Test
  void whatAKilledCommandLeavesIsNoTableAndIsSwept(@TempDir Path project) throws IOException {
    Files.writeString(project.resolve("dbt_project.yml"), "name: demo");
    Weir weir = Weir.in(project);
    Path file;
    try (Workbench bench = new Workbench(project, Workbench.DUCKDB)) {
      Scratch neverClosed = new Scratch(() -> LakeSettings.inProject(project));
      LakeTable rows =
          neverClosed.keep(bench.session(), "select 1 as id", Storage.RowOrder.IRRELEVANT);
      file = Path.of(rows.files().get(0).file().location());
    }
    assertThat(file).exists();
    assertThat(weir.run("sql", "show all tables").output()).contains("(0 rows)");

    assertThat(weir.run("maintain").code()).isZero();

    assertThat(file).doesNotExist();
  }
}
