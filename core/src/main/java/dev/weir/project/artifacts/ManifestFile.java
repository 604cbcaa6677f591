package dev.weir.project.artifacts;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.weir.project.manifest.Inventory;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.settings.BaseContext;
import dev.weir.project.settings.ProjectOptions;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.template.DataFunctions;
import dev.weir.project.yaml.Yaml;
import java.io.IOException;
import java.io.OutputStream;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes manifest.json in dbt's schema, one node at a time. */
public final class ManifestFile {
  private static final List<String> SECTIONS =
      List.of(
          "nodes",
          "sources",
          "exposures",
          "metrics",
          "groups",
          "saved_queries",
          "semantic_models",
          "unit_tests",
          "functions");

  private final JsonGenerator json;
  private final Manifest manifest;

  private ManifestFile(JsonGenerator json, Manifest manifest) {
    this.json = json;
    this.manifest = manifest;
  }

  /**
   * Writes to a stream, which stays open. Once this returns the manifest of {@code --state} is in
   * memory if it lies in the target folder, so the new file may then be moved over it.
   *
   * @param compiled the SQL of those nodes that have been compiled, by id
   */
  public static void write(
      OutputStream output,
      ProjectSettings settings,
      Manifest manifest,
      Map<String, String> compiled)
      throws IOException {
    settings.state().keepManifestOf(settings.targetDirectory());
    try (JsonGenerator json = new JsonFactory().createGenerator(output)) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
      ManifestFile file = new ManifestFile(json, manifest);
      json.writeStartObject();
      file.field("metadata", metadata(settings).map());
      file.nodes(compiled);
      file.inventory();
      file.edges();
      json.writeEndObject();
    }
  }

  private static Fields metadata(ProjectSettings settings) {
    ProjectOptions options = settings.options();
    String started = options.startedAt().truncatedTo(ChronoUnit.MICROS).toString();
    return new Fields()
        .put("dbt_schema_version", "https://schemas.getdbt.com/dbt/manifest/v12.json")
        .put("dbt_version", BaseContext.DBT_VERSION)
        .put("generated_at", started)
        .put("invocation_id", options.invocationId())
        .put("invocation_started_at", started)
        .put("env", options.customEnvironment())
        .put("project_name", settings.name())
        .put("project_id", DataFunctions.md5(settings.name()))
        .put("user_id", null)
        .put("send_anonymous_usage_stats", false)
        .put("adapter_type", "duckdb")
        .put(
            "quoting",
            Fields.defaults("quoting")
                .put("database", true)
                .put("schema", true)
                .put("identifier", true));
  }

  private void nodes(Map<String, String> compiled) throws IOException {
    for (String section : SECTIONS) {
      json.writeObjectFieldStart(section);
      for (Node node : manifest.nodes()) {
        if (NodeDictionary.section(node.resourceType()).equals(section)) {
          Map<String, @Nullable Object> fields = NodeDictionary.of(node, manifest);
          String sql = compiled.get(node.id());
          if (sql != null && node instanceof SqlNode) {
            fields.put("compiled", true);
            fields.put("compiled_code", sql);
            fields.put("extra_ctes_injected", true);
            fields.put("extra_ctes", List.of());
          }
          field(node.id(), fields);
        }
      }
      json.writeEndObject();
    }
  }

  private void inventory() throws IOException {
    Inventory inventory = manifest.inventory();
    json.writeObjectFieldStart("macros");
    for (Map.Entry<String, Inventory.MacroSource> macro : manifest.macros().entrySet()) {
      field(macro.getKey(), macro(macro.getKey(), macro.getValue()).map());
    }
    json.writeEndObject();
    Fields docs = new Fields();
    inventory
        .docs()
        .forEach(
            (id, doc) ->
                docs.put(
                    id,
                    CommonFields.identity("doc", id, doc.packageName(), doc.name(), doc.origin())
                        .put("block_contents", doc.text())));
    field("docs", docs.map());
    Fields selectors = new Fields();
    inventory
        .selectors()
        .forEach(selector -> selectors.put(selector.require("name").text(), selector));
    field("selectors", selectors.map());
    Map<String, List<Object>> disabled = new TreeMap<>();
    for (Inventory.Disabled node : inventory.disabled()) {
      NodeDictionary.disabled(node, manifest)
          .ifPresent(
              fields ->
                  disabled
                      .computeIfAbsent(node.definition().id(), id -> new ArrayList<>())
                      .add(fields.map()));
    }
    field("disabled", disabled);
  }

  private static Fields macro(String id, Inventory.MacroSource macro) {
    Yaml entry = macro.properties();
    return CommonFields.identity("macro", id, macro.packageName(), macro.name(), macro.origin())
        .put("macro_sql", macro.text())
        .put("depends_on", Map.of("macros", macro.calls()))
        .put("description", entry.find("description").map(Yaml::text).orElse(""))
        .put("meta", entry.get("config").find("meta").orElse(entry.get("meta")).plainEntries())
        .put(
            "docs",
            Fields.shaped("docs", entry.get("config").find("docs").orElse(entry.get("docs"))))
        .put("patch_path", macro.origin().patch())
        .put("arguments", Fields.each("macro_argument", entry.get("arguments")))
        .put("created_at", 0.0)
        .put("supported_languages", null);
  }

  private void edges() throws IOException {
    Map<String, List<String>> parents = new LinkedHashMap<>();
    Map<String, List<String>> children = new LinkedHashMap<>();
    Map<String, List<String>> groups = new TreeMap<>();
    for (Node node : manifest.nodes()) {
      if (node.resourceType() != ResourceType.GROUP) {
        parents.put(node.id(), node.parents().stream().sorted().toList());
        children.put(node.id(), manifest.children(node.id()).stream().sorted().toList());
        manifest
            .groupOf(node)
            .ifPresent(
                group -> groups.computeIfAbsent(group, name -> new ArrayList<>()).add(node.id()));
      }
    }
    field("parent_map", parents);
    field("child_map", children);
    field("group_map", groups);
  }

  private void field(String name, @Nullable Object content) throws IOException {
    json.writeFieldName(name);
    value(content);
  }

  /** A config may hold any value of a template, such as a relation. That is written as its text. */
  private void value(@Nullable Object content) throws IOException {
    if (content instanceof String text) {
      json.writeString(text);
    } else if (content == null || content instanceof Number || content instanceof Boolean) {
      json.writeObject(content);
    } else if (content instanceof Map<?, ?> entries) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        field(String.valueOf(entry.getKey()), entry.getValue());
      }
      json.writeEndObject();
    } else if (content instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        value(item);
      }
      json.writeEndArray();
    } else {
      json.writeString(Yaml.textOf(content));
    }
  }
}
