package dev.weir.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import dev.weir.project.Project;
import dev.weir.project.artifacts.ManifestFile;
import dev.weir.project.files.TargetFiles;
import dev.weir.project.settings.BaseContext;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.settings.RunFlags;
import dev.weir.project.settings.Secrets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;

/** What dbt's JSON artifacts have in common. */
public final class Artifacts {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT);

  private Artifacts() {}

  /** A document with its metadata. {@code schema} is such as {@code catalog/v1}. */
  public static ObjectNode document(ProjectSettings settings, String schema, Instant now) {
    ObjectNode document = Json.MAPPER.createObjectNode();
    document
        .putObject("metadata")
        .put("dbt_schema_version", "https://schemas.getdbt.com/dbt/" + schema + ".json")
        .put("dbt_version", BaseContext.DBT_VERSION)
        .put("generated_at", time(now))
        .put("invocation_id", settings.options().invocationId())
        .put("invocation_started_at", time(settings.options().startedAt()))
        .set("env", Json.MAPPER.valueToTree(settings.options().customEnvironment()));
    return document;
  }

  /** dbt writes microseconds, and Python's older parsers accept no other width. */
  public static String time(Instant instant) {
    return TIME.format(instant.atOffset(ZoneOffset.UTC));
  }

  /**
   * Replaces manifest.json in one move, unless the command is to write no JSON.
   *
   * @param compiled the SQL of those nodes that have been compiled, by id
   */
  public static void writeManifest(Project project, Map<String, String> compiled) {
    ProjectSettings settings = project.settings();
    if (!settings.options().flags().has(RunFlags.Switch.NO_WRITE_JSON)) {
      TargetFiles.replace(
          settings.targetDirectory().resolve("manifest.json"),
          output -> ManifestFile.write(output, settings, project.manifest(), compiled));
    }
  }

  /** Writes a document with no secret in it, unless the command is to write no JSON. */
  public static void write(ProjectSettings settings, Path file, ObjectNode document) {
    if (!settings.options().flags().has(RunFlags.Switch.NO_WRITE_JSON)) {
      TargetFiles.write(
          file, Json.write(document, new Secrets(settings.options().environment())::mask));
    }
  }
}
