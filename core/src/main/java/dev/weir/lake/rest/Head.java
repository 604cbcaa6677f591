package dev.weir.lake.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Digest;
import dev.weir.base.Json;
import dev.weir.lake.iceberg.Identity;
import dev.weir.lake.iceberg.Kind;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog serves under a name.
 *
 * @param uuid the one by which the lake knows it
 * @param stamp that of the last commit that a Weir made to it
 * @param shape the same for as long as no other engine changes its rows, refs or columns
 */
record Head(Kind kind, String file, String uuid, @Nullable String stamp, String shape) {
  /** The table property by which a commit is known to have landed. */
  static final String STAMP = "weir-commit";

  static Head of(Kind kind, String file, JsonNode metadata) {
    return new Head(
        kind,
        file,
        kind == Kind.TABLE ? uuidOf(metadata) : metadata.path("view-uuid").asText(),
        metadata.path("properties").path(STAMP).textValue(),
        shapeOf(metadata));
  }

  static String shapeOf(TableMetadata table) {
    return shapeOf(Json.tree(TableMetadataParser.toJson(table)));
  }

  private static String uuidOf(JsonNode table) {
    return Identity.of(
        table.path("table-uuid").asText(),
        table.path("properties").path(Identity.PROPERTY).textValue());
  }

  private static String shapeOf(JsonNode metadata) {
    SortedSet<String> parts = new TreeSet<>();
    metadata
        .path("refs")
        .forEachEntry((name, ref) -> parts.add("ref " + name + " " + ref.path("snapshot-id")));
    parts.add("table-uuid " + Json.write(uuidOf(metadata)));
    for (String key : List.of("current-schema-id", "default-spec-id")) {
      parts.add(key + " " + metadata.path(key));
    }
    return Digest.of(List.copyOf(parts));
  }
}
