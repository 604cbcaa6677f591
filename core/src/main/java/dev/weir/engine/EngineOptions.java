package dev.weir.engine;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an engine needs to know of the project.
 *
 * @param database the name under which the lake's relations appear
 * @param schema where a name without a schema is looked up
 * @param settings the profile's engine settings, which win over Weir's defaults
 * @param attachments the ATTACH statements of the profile
 * @param projectDirectory what relative file paths in SQL start from
 * @param spillDirectory for this engine alone: it is made on opening, and removed on closing
 */
public record EngineOptions(
    String database,
    String schema,
    Map<String, String> settings,
    List<String> attachments,
    Path projectDirectory,
    Path spillDirectory,
    Shortcuts shortcuts) {
  public EngineOptions {
    attachments = List.copyOf(attachments);
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
  }

  /** Options with every shortcut. */
  public EngineOptions(
      String database,
      String schema,
      Map<String, String> settings,
      List<String> attachments,
      Path projectDirectory,
      Path spillDirectory) {
    this(
        database, schema, settings, attachments, projectDirectory, spillDirectory, Shortcuts.TAKEN);
  }
}
