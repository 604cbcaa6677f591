package dev.weir.ops.init;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleProjectTest {
  private Path home;

  @BeforeEach
  void useFolder(@TempDir Path folder) {
    home = folder;
  }

  @Test
  void metersScaleUpAndGetAnotherMonth() throws IOException {
    String folder = "the city's [meters]";
    weir(0, "init", folder, "--example", "meters", "--scale", "3");
    weir(0, "check", "--warn-error", "--project-dir", folder);
    weir(0, "build", "--project-dir", folder);
    assertThat(weir(0, "init", folder, "--next")).contains("landing/readings_2027-01.csv");
    assertThat(weir(0, "build", "--project-dir", folder)).doesNotContain("Warning");
    String counts = "select count(distinct subscriber), count(distinct period) from consumption";
    assertThat(weir(0, "sql", "--project-dir", folder, "--format", "csv", counts))
        .contains("600,12");

    Files.delete(home.resolve(folder).resolve("generate.sql"));
    assertThat(Weir.in(home).run("init", folder, "--next").errors()).contains("makes the data");
  }

  @Test
  void anInterruptedDeliveryIsWrittenAgainWithTheSameBytes() throws IOException {
    weir(0, "init", "--example", "pharma", "--scale", "2");
    String progress = Files.readString(home.resolve("example.json"));
    weir(0, "init", "--next");
    Path update = home.resolve("landing/claims/update_2025-09-08.csv.gz");
    byte[] first = Files.readAllBytes(update);

    Files.delete(update);
    Files.writeString(home.resolve("example.json"), progress);
    weir(0, "init", "--next");
    assertThat(update).hasBinaryContent(first);
  }

  @Test
  void writesNothingBesideOtherLandingFiles() throws IOException {
    Files.createDirectory(home.resolve("landing"));
    assertThat(weir(2, "init", "--example", "saas")).contains("already has landing");
    assertThat(home.toFile().list()).containsExactly("landing");
  }

  @Test
  void refusesWhatDoesNotGoTogether() throws IOException {
    assertThat(weir(2, "init", "--example", "sass")).contains("meters, pharma, saas");
    assertThat(weir(2, "init", "--scale", "2")).contains("--scale sizes the data of an example");
    assertThat(weir(2, "init", "--example", "saas", "--scale", "10001")).contains("at most 10000");
    assertThat(weir(2, "init", "--next", "--scale", "2")).contains("keeps the folder's example");
    assertThat(weir(2, "init", "--next")).contains("has no example.json");
    assertThat(home).isEmptyDirectory();

    Files.writeString(home.resolve("example.json"), "{}");
    assertThat(weir(2, "init", "--next")).contains("has no example.json");
  }

  private String weir(int code, String... arguments) {
    Weir.Result result = Weir.in(home).run(arguments);
    assertThat(result.code()).as(result.everything()).isEqualTo(code);
    return result.everything();
  }
}
