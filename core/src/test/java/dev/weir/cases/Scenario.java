package dev.weir.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import dev.weir.cli.Residue;
import dev.weir.cli.Shell;
import dev.weir.cli.Weir;
import dev.weir.lake.TestCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Performs the steps of one case in a project of its own. */
public final class Scenario {
  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();
  private final Map<String, String> shellVariables;
  private final Map<String, String> runs = new HashMap<>();

  Scenario(Path folder, TestCatalog kind, Map<String, String> shellVariables) throws IOException {
    this.folder = folder;
    this.shellVariables = shellVariables;
    if (kind != TestCatalog.SQLITE) {
      environment.put("WEIR_PII_KEY", "0123456789abcdef".repeat(2));
      kind.install(folder);
    }
    write("dbt_project.yml", "name: demo\nmodels: {demo: {+materialized: table}}");
  }

  /** Runs a case of another module, in a project that begins with a weir.yml. */
  public static void run(Path file, Path folder, String settings, Map<String, String> variables)
      throws IOException, InterruptedException {
    Scenario scenario = new Scenario(folder, TestCatalog.SQLITE, variables);
    scenario.environment.putAll(variables);
    scenario.write("weir.yml", settings);
    for (Step step : Step.read(file)) {
      scenario.perform(step);
    }
  }

  void perform(Step step) throws IOException, InterruptedException {
    switch (step.verb()) {
      case "file" -> write(step.rest(), step.body());
      case "sh" -> shell(step);
      case "weir" -> weir(step);
      case "sql" -> sql(step);
      case "node" -> node(step);
      case "gone", "kept" -> residue(step);
      case "remember" -> remember(step);
      default -> throw new AssertionError("Unknown step: " + step);
    }
  }

  private void write(String name, String content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, content + "\n");
    // A load waits until its files are a second old.
    Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(1)));
  }

  private void shell(Step step) throws IOException, InterruptedException {
    String output = Shell.run(step.rest(), folder, shellVariables);
    if (!step.body().isEmpty()) {
      assertThat(output.lines()).as("%s", step).containsExactlyElementsOf(step.lines());
    }
  }

  private void weir(Step step) throws IOException, InterruptedException {
    String[] parts = step.rest().split(" => ", 2);
    int code = parts.length > 1 ? Integer.parseInt(parts[1]) : 0;
    String output = call(step, Shell.words(withRuns(parts[0])), code).everything();
    for (String words : step.lines()) {
      assertThat(output).as("%s", step).containsIgnoringCase(withRuns(words));
    }
  }

  private void sql(Step step) {
    int mark = step.rest().lastIndexOf(" :: ");
    String query = mark < 0 ? step.rest() : step.rest().substring(mark + " :: ".length());
    List<String> arguments = new ArrayList<>(List.of("sql", query, "--format", "csv"));
    if (mark >= 0) {
      arguments.addAll(List.of(withRuns(step.rest().substring(0, mark)).split(" +")));
    }
    assertThat(call(step, arguments, 0).output().lines().skip(1))
        .as("%s", step)
        .containsExactlyElementsOf(step.lines());
  }

  private void residue(Step step) {
    Residue residue = Residue.in(folder);
    for (String text : step.rest().split(" +")) {
      List<Path> files = residue.having(text);
      assertThat(files.isEmpty())
          .as("%s: %s is in %s", step, text, files)
          .isEqualTo(step.verb().equals("gone"));
    }
  }

  private void node(Step step) {
    List<String> words = List.of(step.rest().split(" +"));
    JsonNode run = Json.tree(call(step, List.of("runs", "last", "--json"), 0).output());
    JsonNode node =
        run.get("nodes")
            .valueStream()
            .filter(each -> each.get("name").asText().equals(words.get(0)))
            .findFirst()
            .orElseThrow(() -> new AssertionError(step + ": no such node in " + run));
    List<String> expected = words.subList(1, words.size());
    List<String> actual = new ArrayList<>();
    for (String pair : expected) {
      String key = pair.substring(0, pair.indexOf('='));
      JsonNode holder = node.path("ledger").has(key) ? node.get("ledger") : node;
      actual.add(key + "=" + (holder.hasNonNull(key) ? holder.get(key).asText() : "None"));
    }
    assertThat(actual).as("%s", step).isEqualTo(expected);
  }

  private void remember(Step step) {
    List<String> words = List.of(step.rest().split(" +"));
    List<String> arguments = new ArrayList<>(List.of("runs", "last", "--json"));
    arguments.addAll(words.subList(1, words.size()));
    runs.put(
        "<" + words.get(0) + ">", Json.tree(call(step, arguments, 0).output()).get("id").asText());
  }

  private String withRuns(String text) {
    String filled = text;
    for (Map.Entry<String, String> run : runs.entrySet()) {
      filled = filled.replace(run.getKey(), run.getValue());
    }
    return filled;
  }

  private Weir.Result call(Step step, List<String> arguments, int code) {
    List<String> traced = new ArrayList<>(List.of("--debug"));
    traced.addAll(arguments);
    Weir.Result result = new Weir(folder, environment).run(code == 0 ? traced : arguments);
    assertThat(result.code()).as("exit code of %s%n%s", step, result.everything()).isEqualTo(code);
    // A bug also ends in 1 or 2, and must not pass for the refusal that a case expects.
    assertThat(result.everything()).as("%s", step).doesNotContain("bug in Weir");
    return result;
  }
}
