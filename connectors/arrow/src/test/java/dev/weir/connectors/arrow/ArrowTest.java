package dev.weir.connectors.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Cancellation;
import dev.weir.cli.Weir;
import dev.weir.cli.view.Sink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PyArrow reads what Weir writes. */
class ArrowTest {
  private static final Path PYTHON = Path.of("../../.tools/pyiceberg/bin/python");

  private static final String READER =
      """
      import sys, pyarrow
      table = pyarrow.ipc.open_stream(sys.argv[1]).read_all()
      table.validate(full=True)
      for field, column in zip(table.schema, table.columns):
          print(field.name, field.type, eval(sys.argv[2], {"values": column.to_pylist()}), sep="|")
      """;

  @TempDir Path folder;

  @BeforeEach
  void makeProject() {
    assertThat(Weir.in(folder).run("init", ".").code()).isZero();
  }

  @Test
  void keepsTypesAndValues() throws Exception {
    sql(
        """
        select 9007199254740993 as big, 12345678901234567890.123456789 as exact, 'é' as text,
          99999999999999999999999999999999999999::hugeint as huge, null as nothing, true as rowid,
          date '2026-03-04' as day, timestamptz '2026-03-04 05:06:07.123456+01' as instant,
          timetz '01:02:03+04' as zoned, 'b'::enum('a', 'b') as choice, [1, null] as list,
          {'a': 'x'} as struct, map {'k': 1} as map, 'ab'::blob as bytes, '101'::bit as bits""");
    assertThat(read("values[0]"))
        .containsExactly(
            "big|int64|9007199254740993",
            "exact|decimal128(29, 9)|12345678901234567890.123456789",
            "text|string|é",
            "huge|decimal128(38, 0)|99999999999999999999999999999999999999",
            "nothing|null|None",
            "rowid|bool|True",
            "day|date32[day]|2026-03-04",
            "instant|timestamp[us, tz=UTC]|2026-03-04 04:06:07.123456+00:00",
            "zoned|string|01:02:03+04",
            "choice|string|b",
            "list|list<l: int32>|[1, None]",
            "struct|struct<a: string>|{'a': 'x'}",
            "map|map<string, int32>|[('k', 1)]",
            "bytes|binary|b'ab'",
            "bits|string|101");
  }

  @Test
  void keepsTheOrderOfManyBatches() throws Exception {
    String query = "select range as id from range(200000) order by id desc";
    assertThat(Weir.in(folder).run("export", query, "out.arrows").output()).contains("200,000");
    assertThat(read("values == list(range(199999, -1, -1))")).containsExactly("id|int64|True");
  }

  @Test
  void anEmptyResultHasItsColumns() throws Exception {
    sql("select 1 as id where false");
    assertThat(read("values")).containsExactly("id|int32|[]");
  }

  @Test
  void aQueryThatFailsLateWritesNothing() {
    String query = "select if(range < 199999, range, error('late')) from range(200000)";
    Weir.Result result = Weir.in(folder).run("sql", query, "--format", "arrow");
    assertThat(result.code()).isNotZero();
    assertThat(result.errors()).contains("late");
    assertThat(result.output()).isEmpty();
  }

  private void sql(String query) throws IOException {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    List<String> words = List.of("sql", query, "--format", "arrow");
    int code =
        Weir.in(folder).run(words, Sink.plain(output), Sink.plain(errors), new Cancellation());
    assertThat(code).as(errors.toString(UTF_8)).isZero();
    Files.write(folder.resolve("out.arrows"), output.toByteArray());
  }

  /** For each column: its name, its type, and a Python expression of its values. */
  private List<String> read(String expression) throws IOException, InterruptedException {
    assertThat(PYTHON).as("PyArrow is missing: run scripts/test").isExecutable();
    String file = folder.resolve("out.arrows").toString();
    Process process =
        new ProcessBuilder(PYTHON.toString(), "-Xutf8", "-c", READER, file, expression)
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output.lines().toList();
  }
}
