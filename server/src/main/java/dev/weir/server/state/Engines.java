package dev.weir.server.state;

import dev.weir.base.Cancellation;
import dev.weir.base.WorkFolder;
import dev.weir.engine.EngineOptions;
import dev.weir.engine.duckdb.Sandbox;
import dev.weir.lake.Relations;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.settings.Target;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Opens engines that have none of the profile's attached databases, and no pii key. */
public record Engines(Projects projects, SqlLimits limits) {
  /** How much more than its memory a query may spill to the disk. */
  private static final int SPILL_FACTOR = 8;

  public Sandbox open(Relations lake, Cancellation cancellation) {
    ProjectSettings project = projects.current().settings();
    Target target = project.target();
    // The profile's other settings stay, because a view's rows may depend on them.
    Map<String, String> settings = new LinkedHashMap<>(target.settings());
    settings
        .keySet()
        .removeIf(name -> name.matches("(?i)memory_limit|max_memory|(max_)?temp_directory.*"));
    settings.put("memory_limit", limits.memoryBytes() + "B");
    settings.put("max_temp_directory_size", limits.memoryBytes() * SPILL_FACTOR + "B");
    Path spill =
        project
            .targetDirectory()
            .resolve("spill")
            .resolve(WorkFolder.OWN_PREFIX + UUID.randomUUID());
    return new Sandbox(
        new EngineOptions(
            target.database(), target.schema(), settings, List.of(), project.directory(), spill),
        lake,
        cancellation);
  }
}
