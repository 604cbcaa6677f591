package dev.weir.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkTest {
  private record Fixed(String name, List<Workload> workloads) implements Suite {}

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final List<Path> folders = new ArrayList<>();

  private final Workload right =
      new Workload(
          "right",
          bench -> {
            folders.add(bench.newFolder());
            Measurement weir = new Measurement(Duration.ofSeconds(3), 2048L << 20, "");
            Result.Peer peer =
                new Result.Peer("peer", new Measurement(Duration.ofSeconds(2), 0, ""));
            for (long rows : bench.options().scales(6L)) {
              bench.results().accept(new Result("work", rows, weir, List.of(peer)));
            }
          });

  private final Workload wrong = new Workload("wrong", bench -> Answers.require("weir", "1", "2"));

  @Test
  void printsRatesAndRatiosAtEachScale() throws IOException {
    assertThat(run("--only", "right", "--scale", "30k,6M")).isZero();
    assertThat(printed.toString(UTF_8).lines())
        .endsWith(
            "| work | 30,000 | weir | 3.00 | 10,000 |  | 2,048 MiB |",
            "| work | 30,000 | peer | 2.00 | 15,000 | 1.50 |  |",
            "| work | 6,000,000 | weir | 3.00 | 2,000,000 |  | 2,048 MiB |",
            "| work | 6,000,000 | peer | 2.00 | 3,000,000 | 1.50 |  |");
    assertThat(folders).singleElement().satisfies(folder -> assertThat(folder).doesNotExist());
  }

  @Test
  void aWrongAnswerFailsTheRunAndTheRestGoOn() throws IOException {
    assertThat(run("fixed")).isEqualTo(1);
    assertThat(printed.toString(UTF_8))
        .containsSubsequence("| wrong | | **failed**", "2, and not 1", "| work | 6 |");
  }

  @Test
  void refusesWhatItDoesNotKnow() throws IOException {
    assertThat(List.of(run("other"), run("--only", "left"), run("--scale", "0"))).containsOnly(2);
    assertThat(printed.toString(UTF_8)).contains("There are: fixed.", "wrong, right", "'0'");
  }

  @Test
  void aProgramGivesItsOutputOrItsFailure(@TempDir Path folder) throws Exception {
    Program shell = new Program(List.of("sh", "-c"), folder, Map.of("WORD", "hello"));
    assertThat(shell.run("echo $WORD").output()).isEqualTo("hello\n");
    assertThatThrownBy(() -> shell.run("echo why >&2; exit 3"))
        .hasMessageContainingAll("exit code 3", "why");
  }

  @Test
  void aFingerprintSeesValuesAndNotTheirOrder() throws SQLException {
    assertThat(fingerprint("(1, 2), (3, 4)"))
        .isEqualTo(fingerprint("(3, 4), (1, 2)"))
        .isNotIn(
            fingerprint("(1, 4), (3, 2)"),
            fingerprint("(2, 1), (3, 4)"),
            fingerprint("(1, 2), (3, null)"),
            fingerprint("(1, 2), (3, 4), (3, 4)"));
  }

  @Test
  void aFingerprintFollowsFromThoseOfTheChanges() throws SQLException {
    assertThat(
            Answers.changed(
                fingerprint("(1, 2), (3, 4)"),
                fingerprint("(1, 2)"),
                fingerprint("(5, 6), (7, 8)")))
        .isEqualTo(fingerprint("(3, 4), (5, 6), (7, 8)"));
  }

  private static String fingerprint(String rows) throws SQLException {
    return Duck.value(Answers.fingerprint("one, two", "(values " + rows + ") as pairs(one, two)"));
  }

  private int run(String... arguments) throws IOException {
    PrintStream output = new PrintStream(printed, true, UTF_8);
    String[] all =
        Stream.concat(Stream.of("--weir=weir"), Stream.of(arguments)).toArray(String[]::new);
    return new Main(output, output).run(List.of(new Fixed("fixed", List.of(wrong, right))), all);
  }
}
