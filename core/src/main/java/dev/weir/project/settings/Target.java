package dev.weir.project.settings;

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
    List<String> attachments) {
  static final String READ_ONLY = " (read_only)";

  public Target {
    attachments = List.copyOf(attachments);
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
  }

  /** The same, with no attached database open for writing. */
  Target readingOnly() {
    List<String> closed =
        attachments.stream()
            .map(attach -> attach.endsWith(READ_ONLY) ? attach : attach + READ_ONLY)
            .toList();
    return new Target(
        profile, name, path, database, schema, threads, settings, externalRoot, closed);
  }

  /** Leaves the settings out. */
  @Override
  public String toString() {
    return name;
  }
}
