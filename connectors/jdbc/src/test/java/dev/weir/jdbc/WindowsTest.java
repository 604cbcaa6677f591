package dev.weir.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A query that a job's time narrows is read for one window after another. */
class WindowsTest {
  @TempDir Path folder;

  @Test
  void eachWindowIsAddedAndNoneTwiceUnasked() throws IOException {
    Weir weir = new Weir(folder, Map.of());
    write("dbt_project.yml", "name: demo");
    write(
        "weir.yml",
        "jobs: [{name: daily, when: {window: 1d}, vars: {day: \"{{ var('run_date')[8:] | int }}\"}}]");
    write(
        "loads/sales.yml",
        """
        loads:
          - name: raw.sales
            from: {jdbc: "jdbc:sqlite:shop.db", query: "select * from sales where day = {{ var('day') }}"}
        """);
    weir.run(
        "export",
        "from (values (1, 10), (2, 20), (2, 30), (4, 40)) as sales(day, amount)",
        "jdbc:sqlite:shop.db",
        "--table",
        "sales");

    assertThat(
            weir.run("backfill", "--job", "daily", "--from", "2026-03-01", "--to", "2026-03-05")
                .everything())
        .contains("Filled 4 pieces");
    assertThat(weir.run("build", "--job", "daily", "--for", "2026-03-02", "--again").everything())
        .contains("2 of its rows");
    weir.run("reject");
    assertThat(weir.run("retry").code()).isZero();
    assertThat(weir.run("sql", "select sum(amount) from raw.sales", "--format", "csv").output())
        .endsWith("100\n");
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }
}
