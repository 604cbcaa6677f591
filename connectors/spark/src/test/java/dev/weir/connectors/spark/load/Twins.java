package dev.weir.connectors.spark.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import dev.weir.base.Sql;
import dev.weir.cli.Weir;
import dev.weir.connectors.spark.TestCluster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Two projects with one load, {@code raw.t}, that get the same files and commands. The first always
 * runs on DuckDB, and after each command the second must not differ from it.
 */
final class Twins {
  private static final Map<String, String> VARIABLES =
      Map.of("WEIR_PII_KEY", "0123456789abcdef".repeat(2));

  private final Weir reference;
  private final Weir twin;

  /**
   * @param load its keys other than the name, in YAML's flow style
   */
  Twins(Path folder, String load) throws IOException {
    this.reference = new Weir(folder.resolve("reference"), VARIABLES);
    this.twin = new Weir(folder.resolve("the twin [2]"), VARIABLES);
    write("dbt_project.yml", "name: demo");
    write("weir.yml", TestCluster.yaml());
    define(load);
  }

  Twins define(String load) throws IOException {
    return write("loads/raw.yml", "loads:\n- {name: raw.t, " + load.replace("\n", " ") + "}");
  }

  Twins write(String name, String content) throws IOException {
    return write(name, content.getBytes(StandardCharsets.UTF_8));
  }

  Twins write(String name, byte[] content) throws IOException {
    FileTime settled = FileTime.from(Instant.now().minus(Duration.ofHours(2)));
    for (Weir weir : List.of(reference, twin)) {
      Path file = weir.folder().resolve(name);
      Files.createDirectories(file.getParent());
      Files.setLastModifiedTime(Files.write(file, content), settled);
    }
    return this;
  }

  static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream packing = new GZIPOutputStream(bytes)) {
      packing.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return bytes.toByteArray();
  }

  byte[] parquet(String query) throws IOException, SQLException {
    Path file = reference.folder().resolveSibling("made.parquet");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("copy (%s) to %s".formatted(query, Sql.literal(file.toString())));
    }
    return Files.readAllBytes(file);
  }

  /** Runs a command with the twin on Spark, and gives the twin's record of the load. */
  JsonNode onSpark(int code, String... command) {
    JsonNode load = run(code, "spark", command);
    assertThat(load.path("engine").asText()).as("%s", load).isEqualTo("spark");
    return load;
  }

  /** The same, wherever the load ends up. */
  JsonNode run(int code, String engine, String... command) {
    call(reference, code, Stream.of(command));
    // An approval finishes the held run on that run's engine.
    Stream<String> flags =
        command[0].equals("approve") ? Stream.of() : Stream.of("--engine", engine);
    call(twin, code, Stream.concat(Stream.of(command), flags));
    JsonNode expected = lastRun(reference);
    JsonNode actual = lastRun(twin);
    assertThat(findings(actual)).isEqualTo(findings(expected));
    assertThat(load(actual).path("ledger")).isEqualTo(load(expected).path("ledger"));
    for (String query :
        List.of(
            "select column_name, column_type from (describe raw.t)",
            "select columns(lambda name: name not in ('_loaded_at', '_valid_from', '_valid_to'))::varchar from raw.t order by all",
            "select * exclude (_loaded_at) replace (replace(_reason, '`', '\"') as _reason) from raw.t__quarantine order by all")) {
      assertThat(staged(twin, query)).as(query).isEqualTo(staged(reference, query));
    }
    return load(actual);
  }

  /** Runs a command that is no load in both projects, and gives what the twin prints. */
  String both(int code, String... command) {
    call(reference, code, Stream.of(command));
    return inTwin(code, command);
  }

  String inTwin(int code, String... command) {
    return call(twin, code, Stream.of(command));
  }

  List<String> rows(String query) {
    return inTwin(0, "sql", query, "--format", "csv").lines().skip(1).toList();
  }

  /** Those of the twin's last run, each as its severity, its check and its message. */
  List<String> findings() {
    return findings(lastRun(twin));
  }

  private static List<String> findings(JsonNode run) {
    return run.path("findings")
        .valueStream()
        .map(
            each ->
                Stream.of("severity", "check", "message")
                    .map(key -> each.path(key).asText())
                    .collect(Collectors.joining(" ")))
        .map(text -> text.replace('`', '"'))
        .sorted()
        .toList();
  }

  private static JsonNode load(JsonNode run) {
    return run.path("nodes")
        .valueStream()
        .filter(node -> node.path("name").asText().equals("raw.t"))
        .findFirst()
        .orElseThrow();
  }

  private static JsonNode lastRun(Weir weir) {
    return Json.tree(weir.run("runs", "last", "--json").output());
  }

  /** Empty for a table that is not there. */
  private static String staged(Weir weir, String query) {
    Weir.Result result = weir.run("sql", query, "--run", "last", "--format", "csv");
    assertThat(result.code() == 0 || result.errors().contains("does not exist"))
        .as(result.errors())
        .isTrue();
    return result.output();
  }

  private static String call(Weir weir, int code, Stream<String> command) {
    Weir.Result result = weir.run(command.toList());
    assertThat(result.code()).as(result.everything()).isEqualTo(code);
    assertThat(result.everything()).doesNotContain("bug in Weir");
    return result.everything();
  }
}
