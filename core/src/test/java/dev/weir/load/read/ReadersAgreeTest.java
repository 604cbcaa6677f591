package dev.weir.load.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.Workbench;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.files.SourceFile;
import dev.weir.load.files.Unpacker;
import dev.weir.load.rows.RawTable;
import dev.weir.project.loads.TextOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever the engine's quick reading is trusted with, the exact reading gives too. */
class ReadersAgreeTest {
  private static final TextOptions OPTIONS =
      new TextOptions(
          UTF_8, ",", "\"", "\"", 0, List.of(), null, List.of(), TextOptions.EmptyRows.SKIPPED);
  private static final List<String> FIELDS = List.of("x", "", "\"y\"", "\"y,\n\"\"z\"");
  private static final List<String> DAMAGE =
      List.of("\"", "\"", ",", " ", "x", "\n", "\r", "\r\n", "\0", " \"", "\" ");

  @Test
  void onDamagedFiles(@TempDir Path folder) throws IOException {
    Random random = new Random(31);
    int trusted = 0;
    try (Workbench bench = new Workbench(folder, Workbench.DUCKDB)) {
      Unpacker unpacker = new Unpacker(null, UTF_8, bench.cancellation());
      for (int round = 0; round < 200; round++) {
        String text = damagedFile(random);
        SourceFile file =
            SourceFile.of(Files.writeString(folder.resolve("a.csv"), text + "\n"), folder);
        RawTable raw = new RawTable(bench.session());
        FileReader reader =
            new FileReader(
                bench.session(), raw, unpacker, ReadOptions.forText(OPTIONS, bench.cancellation()));
        try (Scratch scratch = new Scratch(folder)) {
          Content content = unpacker.unpack(file, scratch);
          FilePart part =
              new FilePart(
                  0, content, reader.header(content, scratch).orElseThrow(), List.of(0, 1));
          reader.read(List.of(part), scratch, FileReader.THROW);
        }
        String rows =
            "select %s, %s, %s from %s order by all"
                .formatted(RawTable.slot(0), RawTable.slot(1), RawTable.REASON, RawTable.NAME);
        List<String> first = bench.lines(rows);
        assertThat(first).as(text).hasSize((int) reader.readings().rows(0));
        if (reader.number(List.of(0), folder)) {
          trusted++;
          assertThat(bench.lines(rows)).as(text).isEqualTo(first);
        }
      }
    }
    assertThat(trusted).isGreaterThan(20);
  }

  private static String damagedFile(Random random) {
    String ending = pick(random, List.of("\n", "\r\n"));
    StringBuilder rows =
        new StringBuilder(
            Stream.generate(() -> pick(random, FIELDS) + "," + pick(random, FIELDS) + ending)
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining()));
    for (int count = random.nextInt(3); count > 0; count--) {
      rows.insert(random.nextInt(rows.length() + 1), pick(random, DAMAGE));
    }
    return "a,b" + ending + rows;
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
