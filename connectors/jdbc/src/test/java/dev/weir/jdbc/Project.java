package dev.weir.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import dev.weir.cli.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A project with one load, {@code raw.it}. */
record Project(Path folder, Map<String, String> environment) {
  Project(Path folder) {
    this(folder, Map.of());
  }

  Project define(String from, String settings) throws IOException {
    Files.writeString(folder.resolve("dbt_project.yml"), "name: shop\n");
    Files.writeString(
        Files.createDirectories(folder.resolve("loads")).resolve("it.yml"),
        "loads:\n  - {name: raw.it, from: %s, %s}\n".formatted(from, settings));
    return this;
  }

  /** Builds, and gives the load's entry in the run's record. */
  JsonNode build() {
    succeed("build");
    return Json.tree(succeed("runs", "last", "--json")).at("/nodes/0");
  }

  long read() {
    return build().at("/ledger/read").asLong();
  }

  /** What a build says that does not publish, on one line. */
  String refusal() {
    Weir.Result result = new Weir(folder, environment).run("build");
    assertThat(result.code()).as(result.everything()).isNotZero();
    return result.everything().replaceAll("\\s+", " ");
  }

  /** The values of an expression over the loaded rows, as text and in order. */
  List<String> values(String expression) {
    String query = "select coalesce((%s)::varchar, 'null') as text from raw.it order by all";
    return Json.tree(succeed("sql", query.formatted(expression), "--format", "json"))
        .findValuesAsText("text");
  }

  String succeed(String... arguments) {
    Weir.Result result = new Weir(folder, environment).run(arguments);
    assertThat(result.code()).as(result.everything()).isZero();
    return result.output();
  }
}
