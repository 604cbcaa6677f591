package dev.weir.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import dev.weir.cli.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A project of the one load {@code raw.items}, driven through the command line. */
public record OneLoad(Path folder, Map<String, String> environment) {
  public OneLoad(Path folder) {
    this(folder, Map.of());
  }

  /** Gives the load its keys other than the name, as YAML on one line. */
  public OneLoad define(String keys) throws IOException {
    Files.writeString(folder.resolve("dbt_project.yml"), "name: one");
    Files.writeString(
        Files.createDirectories(folder.resolve("loads")).resolve("items.yml"),
        "loads:\n  - {name: raw.items, " + keys + "}");
    return this;
  }

  /** Runs a command that must end with a code, and gives all it printed, on one line. */
  public String run(int code, String... arguments) {
    Weir.Result result = new Weir(folder, environment).run(arguments);
    assertThat(result.code()).as(result.everything()).isEqualTo(code);
    return result.everything().replaceAll("\\s+", " ");
  }

  /** Builds, and gives the ledger's figures that are not zero. */
  public String build() {
    run(0, "build");
    StringJoiner figures = new StringJoiner(" ");
    for (Map.Entry<String, JsonNode> figure :
        Json.tree(run(0, "runs", "last", "--json")).at("/nodes/0/ledger").properties()) {
      if (figure.getValue().asLong() != 0) {
        figures.add(figure.getKey() + "=" + figure.getValue());
      }
    }
    return figures.toString();
  }

  /** The rows of a query, as CSV without the header. */
  public List<String> sql(String query) {
    Weir.Result result = new Weir(folder, environment).run("sql", query, "--format", "csv");
    assertThat(result.code()).as(result.everything()).isZero();
    return result.output().lines().skip(1).toList();
  }

  /** The source's columns of every stored row, sorted. */
  public List<String> rows() {
    return sql("select * exclude (_loaded_at) from raw.items order by all");
  }

  /** The source's columns, each as its name and type. */
  public List<String> types() {
    return sql(
            "select column_name || ' ' || column_type from (describe select * exclude (_loaded_at) from raw.items)")
        .stream()
        .map(line -> line.replace("\"", ""))
        .toList();
  }
}
