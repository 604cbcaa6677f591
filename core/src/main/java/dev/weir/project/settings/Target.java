package dev.weir.project.settings;

import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * The chosen output of the profile, or the defaults where there is none.
 *
 * @param path the DuckDB file that dbt would use. Weir takes only the database's name from it
 * @param threads empty where the profile does not say
 * @param settings DuckDB's settings, in the order written. They may hold secrets
 * @param externalRoot the folder of the external models that name no location
 * @param attachments an ATTACH statement for each database of {@code attach}
 * @param engine the command's, or that of the node at hand with all the settings in force for it
 */
public record Target(
    String profile,
    String name,
    String path,
    String database,
    String schema,
    OptionalInt threads,
    Map<String, String> settings,
    String externalRoot,
    List<String> attachments,
    EngineChoice engine) {
  static final String READ_ONLY = " (read_only)";

  public Target {
    attachments = List.copyOf(attachments);
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
  }

  /** A target on the embedded engine. */
  public Target(
      String profile,
      String name,
      String path,
      String database,
      String schema,
      OptionalInt threads,
      Map<String, String> settings,
      String externalRoot,
      List<String> attachments) {
    this(
        profile,
        name,
        path,
        database,
        schema,
        threads,
        settings,
        externalRoot,
        attachments,
        EngineChoice.of(EngineKind.DUCKDB));
  }

  public Target on(EngineChoice other) {
    return new Target(
        profile, name, path, database, schema, threads, settings, externalRoot, attachments, other);
  }

  /** The same, with no attached database open for writing. */
  Target readingOnly() {
    List<String> closed =
        attachments.stream()
            .map(attach -> attach.endsWith(READ_ONLY) ? attach : attach + READ_ONLY)
            .toList();
    return new Target(
        profile, name, path, database, schema, threads, settings, externalRoot, closed, engine);
  }

  /** Leaves the settings out. */
  @Override
  public String toString() {
    return name;
  }
}
