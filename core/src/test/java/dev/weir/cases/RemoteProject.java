package dev.weir.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Folders;
import dev.weir.cli.Weir;
import dev.weir.lake.TestCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** A project whose warehouse is in an object store, with its cache in the project's folder. */
public record RemoteProject(Path folder) {
  /** Names the lake, with more keys for its cache if any are given. */
  public RemoteProject lake(String warehouse, String storage, String cache) throws IOException {
    write("dbt_project.yml", "name: demo\nmodels: {demo: {+materialized: table}}");
    return write(
        "weir.yml",
        "lake: {warehouse: '%s', storage: %s, cache: {%s}}".formatted(warehouse, storage, cache));
  }

  public RemoteProject write(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), content);
    return this;
  }

  /** All that a command prints, which must end with a code. */
  public String weir(int code, String... arguments) {
    Weir.Result result = Weir.in(folder).run(arguments);
    assertThat(result.code()).as(result.everything()).isEqualTo(code);
    assertThat(result.everything()).doesNotContain("bug in Weir");
    return result.everything();
  }

  /** The rows of a query, as CSV with no header. */
  public List<String> sql(String query) {
    return weir(0, "sql", query, "--format", "csv", "--debug").lines().skip(1).toList();
  }

  public Path cache() {
    return folder.resolve(".weir/cache");
  }

  public void emptyCache() throws IOException {
    Folders.delete(cache());
  }

  /** The bytes of the copies on this machine now, in the cache or not, each counted once. */
  public long localBytes() {
    Map<Object, Long> sizes = new HashMap<>();
    measure(cache(), sizes);
    measure(folder.resolve("target/spill"), sizes);
    return sizes.values().stream().mapToLong(size -> size).sum();
  }

  private static void measure(Path path, Map<Object, Long> sizes) {
    for (String name : Objects.requireNonNullElse(path.toFile().list(), new String[0])) {
      measure(path.resolve(name), sizes);
    }
    try {
      BasicFileAttributes facts = Files.readAttributes(path, BasicFileAttributes.class);
      sizes.put(facts.fileKey(), facts.isRegularFile() ? facts.size() : 0);
    } catch (IOException gone) {
      // It takes no room now.
    }
  }

  /** Runs one of core's cases here, on the lake that weir.yml names. */
  void perform(Path file, Supplier<Map<String, byte[]>> objects)
      throws IOException, InterruptedException {
    Scenario scenario = new Scenario(folder, TestCatalog.SQLITE, Map.of());
    for (Step step : Step.read(file)) {
      if (step.verb().equals("gone") || step.verb().equals("kept")) {
        // These steps search the project's folder.
        Path copy = folder.resolve("lake/copy");
        Folders.delete(copy);
        for (Map.Entry<String, byte[]> object : objects.get().entrySet()) {
          Files.createDirectories(copy.resolve(object.getKey()).getParent());
          Files.write(copy.resolve(object.getKey()), object.getValue());
        }
      }
      scenario.perform(step);
    }
  }
}
