package dev.weir.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * What a workload is given.
 *
 * @param shared a folder for data that the suite's workloads have in common
 * @param own a folder that is deleted when the workload ends
 * @param results takes each result once its answers are checked
 * @param lines takes each line of a table that has a head of its own
 */
public record Bench(
    Options options, Path shared, Path own, Consumer<Result> results, Consumer<String> lines) {
  /** A new, empty folder of the workload's own. */
  public Path newFolder() throws IOException {
    return Files.createTempDirectory(own, "folder");
  }

  /** Weir, in a new project that has nothing but its name. */
  public Program newProject() throws IOException {
    Path folder = newFolder();
    Files.writeString(folder.resolve("dbt_project.yml"), "name: benchmark\n");
    return weir(folder);
  }

  public Program weir(Path folder) {
    return new Program(List.of(options.weir.toString()), folder, options.memoryVariables());
  }

  /** The program that {@code --dbt} names, with its telemetry off. */
  public Program dbt(Path folder) {
    Map<String, String> variables = new TreeMap<>(options.memoryVariables());
    variables.put("DBT_SEND_ANONYMOUS_USAGE_STATS", "false");
    variables.put("DBT_VERSION_CHECK", "false");
    return new Program(List.of(options.dbt().orElseThrow().toString()), folder, variables);
  }
}
