package dev.weir.load.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Sql;
import dev.weir.engine.Workbench;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpoolTest {
  @TempDir Path folder;

  @Test
  void anyTextComesBack() {
    List<String> texts =
        Arrays.asList(null, "", "\"", "\1", "\1\1a\1", "a,b", "\r", "\r\n", "\0", " é ", "\1,\n\1");
    Spool spool = new Spool(folder.resolve("rows"), 1);
    for (String text : texts) {
      spool.add(text);
      spool.endRow();
    }
    try (Workbench bench = new Workbench(folder, Workbench.DUCKDB)) {
      assertThat(bench.session().list(spool.query(), row -> row.textOrNull(0))).isEqualTo(texts);
    }
  }

  @Test
  void linesOfAValueThatLookLikeRowsStayInIt() {
    String letter = "Dear sir, hello\nyes, well\n".repeat(8);
    Spool values = new Spool(folder.resolve("values"), 2);
    Spool lines = new Spool(folder.resolve("lines"), 2);
    for (int row = 0; row < 100_000; row++) {
      values.add("1");
      values.add(letter);
      values.endRow();
      lines.addCsvRow(("1," + Spool.QUOTE + letter + Spool.QUOTE + "\n").getBytes(UTF_8));
    }
    try (Workbench bench = new Workbench(folder, Workbench.DUCKDB)) {
      for (Spool spool : List.of(values, lines)) {
        String whole = "select count_if(field1 = %s) from (%s)";
        assertThat(bench.session().number(whole.formatted(Sql.literal(letter), spool.query())))
            .isEqualTo(100_000);
      }
    }
  }
}
