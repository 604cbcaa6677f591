package dev.weir.project.context;

import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.Values;
import dev.weir.project.manifest.Column;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A node as templates see it, under the names of dbt's manifest. */
record NodeFields(ResourceType type, Definition node) {
  private static final List<String> NAMES =
      List.of(
          "unique_id",
          "resource_type",
          "package_name",
          "name",
          "fqn",
          "path",
          "original_file_path",
          "database",
          "schema",
          "alias",
          "description",
          "columns",
          "config",
          "tags",
          "meta",
          "version",
          "latest_version");

  Dict all() {
    Dict fields = new Dict();
    NAMES.forEach(name -> fields.put(name, Objects.requireNonNull(field(name))));
    return fields;
  }

  @Nullable Object field(String name) {
    return switch (name) {
      case "unique_id" -> node.id();
      case "resource_type" -> type.word();
      case "package_name" -> node.packageName();
      case "name" -> node.name();
      case "fqn" -> Values.from(node.fqn());
      case "path" -> node.origin().path();
      case "original_file_path" -> node.origin().file();
      case "database" -> node.address().database();
      case "schema" -> node.address().schema();
      case "alias" -> node.address().relation().name();
      case "description" -> node.description();
      case "columns" -> columns();
      case "config" -> Values.from(node.config().plain());
      case "tags" -> Values.from(node.config().tags());
      case "meta" -> meta(node.config());
      case "version" -> Values.from(node.version().map(each -> each.own().plain()).orElse(null));
      case "latest_version" ->
          Values.from(node.version().map(each -> each.latest().plain()).orElse(null));
      default -> null;
    };
  }

  private Dict columns() {
    Dict columns = new Dict();
    for (Column column : node.columns()) {
      columns.put(
          column.name(),
          new Dict()
              .put("name", column.name())
              .put("description", column.description())
              .put("data_type", Values.from(column.dataType()))
              .put("config", Values.from(column.config().plain()))
              .put("tags", Values.from(column.config().tags()))
              .put("meta", meta(column.config())));
    }
    return columns;
  }

  private static Object meta(Config config) {
    return config.find("meta").map(Yaml::plain).map(Values::from).orElseGet(Dict::new);
  }
}
