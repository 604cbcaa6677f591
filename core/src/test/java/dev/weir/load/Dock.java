package dev.weir.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.base.Decision;
import dev.weir.base.Finding;
import dev.weir.base.RelationName;
import dev.weir.engine.Session;
import dev.weir.engine.Workbench;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinitions;
import dev.weir.project.yaml.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** One load with a project folder of its own, on a lake that many share. Its clock only ticks. */
public final class Dock {
  private final Workbench bench;
  private final Path folder;
  private final RelationName table;
  private final List<Decision> decisions = new ArrayList<>();
  private Instant now = Instant.parse("2026-01-01T00:00:00Z");

  Dock(Workbench bench, Path parent) {
    this.bench = bench;
    try {
      this.folder = Files.createTempDirectory(parent, "dock");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    this.table = new RelationName("raw", folder.getFileName().toString());
  }

  public Path path(String name) {
    return folder.resolve("in").resolve(name);
  }

  public Dock deliver(String name, String text) {
    return deliver(name, text.getBytes(UTF_8));
  }

  public Dock deliver(String name, byte[] bytes) {
    try {
      Files.createDirectories(path(name).getParent());
      Files.write(path(name), bytes);
      Files.setLastModifiedTime(path(name), FileTime.from(tick()));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return this;
  }

  /**
   * Runs the load over the folder {@code in}, unless the settings name other files.
   *
   * @param settings keys of a load, as they would stand in a flow mapping
   */
  public LoadOutcome load(String settings) {
    try (Session session = bench.engine().session()) {
      LoadContext context =
          new LoadContext(
              session,
              bench.stage(),
              folder,
              Map.of(),
              folder.resolve("scratch"),
              tick(),
              decisions,
              bench.cancellation());
      return Loader.run(definition(settings), table, context);
    }
  }

  /** Runs the load, and approves what holds it. The next run then passes. */
  void approve(String settings) {
    for (Finding finding : load(settings).findings()) {
      if (finding.holds()) {
        decisions.add(
            new Decision(
                Decision.Verdict.APPROVED,
                finding.node(),
                finding.check(),
                Objects.requireNonNull(finding.delivery()),
                Map.of(),
                "run",
                "owner",
                now,
                ""));
      }
    }
  }

  List<String> pending(String settings) {
    return Loader.pending(definition(settings), table, bench.stage(), folder, Map.of(), List.of());
  }

  /** The table's rows after a run, or what held the run. */
  public String result(String settings) {
    LoadOutcome outcome = load(settings);
    if (outcome.status() == LoadOutcome.Status.HELD) {
      return outcome.findings().stream()
          .filter(Finding::holds)
          .map(finding -> "HELD " + finding.message() + " " + finding.hint())
          .collect(Collectors.joining("\n"));
    }
    return String.join(" / ", rows());
  }

  public List<String> rows() {
    return query("select * exclude (_loaded_at, _source_file) from %s order by all");
  }

  /** The table's columns, each as its name and type. */
  public String columns() {
    return bench.session().describe("select * from " + table.sql()).stream()
        .filter(column -> !column.name().startsWith("_"))
        .map(column -> column.name() + " " + column.type())
        .collect(Collectors.joining(", "));
  }

  /** Runs a query in which {@code %s} is the table. */
  public List<String> query(String query) {
    return bench.lines(query.replace("%s", table.toString()));
  }

  private static LoadDefinition definition(String settings) {
    String rest =
        settings.contains("files:") || settings.contains("documents:")
            ? settings
            : settings.contains("from: {")
                ? settings.replace("from: {", "from: {files: in, ")
                : "from: {files: in}, " + settings;
    return LoadDefinitions.parse(Yaml.parse("{name: raw.it, " + rest + "}", "raw.yml"));
  }

  private Instant tick() {
    now = now.plusSeconds(1);
    return now;
  }
}
