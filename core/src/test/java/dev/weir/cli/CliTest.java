package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Cancellation;
import dev.weir.base.Json;
import dev.weir.cli.view.Sink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a case cannot say: terminals, variables, folders, and streams that fail. */
class CliTest {
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
  private Path home;
  private Path project;

  @BeforeEach
  void writeProject(@TempDir Path folder) {
    home = folder;
    project = folder.resolve("my shop");
    assertThat(Weir.in(home).run("init", "my shop").code()).isZero();
  }

  @Test
  void findsTheProjectFromASubfolderOrAVariable() {
    assertThat(Weir.in(project.resolve("models")).run("parse").output()).contains("my_shop");
    assertThat(new Weir(home, Map.of("DBT_PROJECT_DIR", "my shop")).run("parse").code()).isZero();
    assertThat(Weir.in(home).run("parse").code()).isEqualTo(2);
  }

  @Test
  void theCommandShownForAFailedTestListsItsRows() throws IOException, InterruptedException {
    Files.createDirectory(project.resolve("tests"));
    Files.writeString(project.resolve("tests/Odd $one.sql"), "select * from range(100)");
    Weir.Result held = Weir.in(home).run("build", "--project-dir", "my shop");
    assertThat(held.code()).isEqualTo(1);

    String shown = held.output().split("To see them all: weir ", 2)[1].lines().findFirst().get();
    assertThat(Weir.in(home).run(Shell.words(shown)).output()).contains("(100 rows)");
  }

  @Test
  void jsonIsAllThatReachesStandardOutput() {
    Weir weir = Weir.in(project);
    for (String command : List.of("parse", "compile", "plan", "ls", "build", "test", "runs")) {
      Weir.Result result = weir.run(command, "--json");
      assertThat(result.output().lines()).as(result.errors()).hasSize(1);
      assertThat(Json.tree(result.output()).size()).as(command).isPositive();
      assertThat(result.code()).isZero();
    }
    assertThat(
            Json.tree(weir.run("runs", "nothing", "--json").output()).at("/problem/code").asText())
        .isEqualTo("run_not_found");
  }

  @Test
  void aQuietRunThatPassesSaysNothing() {
    assertThat(Weir.in(project).run("-q", "build")).isEqualTo(new Weir.Result(0, "", ""));
  }

  @Test
  void onlyATerminalGetsColoursAndOnlyIfTheyAreWanted() {
    assertThat(Weir.in(project).run("build").everything()).doesNotContain("\033");
    inTerminal(new Weir(project, Map.of("NO_COLOR", "1")), "runs");
    assertThat(output.toString(UTF_8)).contains("published").doesNotContain("\033");
    inTerminal(Weir.in(project), "runs");
    assertThat(output.toString(UTF_8)).contains("\033[32mpublished");
  }

  @Test
  void dataIsExactInAPipeAndOnlyTextInATerminal() {
    String query = "select chr(27) || '[2J' as text";
    assertThat(Weir.in(project).run("sql", query, "--format", "csv").output())
        .isEqualTo("text\n\033[2J\n");
    inTerminal(Weir.in(project), "sql", query, "--format", "csv");
    assertThat(output.toString(UTF_8)).isEqualTo("text\n\\u001b[2J\n");
    assertThat(inTerminal(Weir.in(project), "sql", query, "--format", "parquet")).isEqualTo(2);
    assertThat(errors.toString(UTF_8)).contains("A terminal cannot show parquet");
  }

  @Test
  void aStackTraceNeedsDebug() {
    assertThat(Weir.in(project).run("sql", "select nothing").errors())
        .doesNotContain("at dev.weir");
    assertThat(Weir.in(project).run("sql", "select nothing", "--debug").errors())
        .contains("at dev.weir");
  }

  @Test
  void secretsAreMasked() {
    Weir weir = new Weir(project, Map.of("DBT_ENV_SECRET_WORD", "open_sesame\nsecond line"));
    assertThat(weir.run("sql", "select open_sesame", "--debug").errors())
        .contains("*****")
        .doesNotContain("open_sesame");
    assertThat(weir.run("runs", "open_sesame", "--json").output())
        .contains("*****")
        .doesNotContain("open_sesame");
  }

  @Test
  void aClosedPipeIsQuietButAFullDiskIsNot() {
    List<String> export = List.of("sql", "from range(100000)", "--format", "csv");
    Weir weir = Weir.in(project);
    assertThat(weir.run(export, failing("Broken pipe"), Sink.plain(errors), new Cancellation()))
        .isZero();
    assertThat(errors.size()).isZero();
    assertThat(weir.run(export, failing("No space left"), Sink.plain(errors), new Cancellation()))
        .isEqualTo(1);
    assertThat(errors.toString(UTF_8)).contains("Cannot write to standard output: No space left");
  }

  @Test
  void aStoppedRunPublishesNothing() {
    Cancellation cancellation = new Cancellation();
    OutputStream stopsAtFirstProgress =
        new OutputStream() {
          @Override
          public void write(int value) {
            cancellation.request();
          }
        };
    Weir weir = Weir.in(project);
    assertThat(
            weir.run(
                List.of("build"),
                Sink.plain(stopsAtFirstProgress),
                Sink.plain(errors),
                cancellation))
        .isEqualTo(130);
    assertThat(weir.run("runs", "last").output()).contains("Stopped", "Nothing was published");
    assertThat(weir.run("sql", "from customers").code()).isEqualTo(1);
  }

  private int inTerminal(Weir weir, String... arguments) {
    return weir.run(
        List.of(arguments),
        Sink.terminal(output, 100),
        Sink.terminal(errors, 100),
        new Cancellation());
  }

  private static Sink failing(String reason) {
    return Sink.plain(
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException(reason);
          }
        });
  }
}
