package dev.weir.lake.tree;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.iceberg.Metadata;
import dev.weir.lake.iceberg.Summary;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.iceberg.ViewState;
import dev.weir.lake.warehouse.Warehouse;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.view.ViewMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Writes relations' metadata anew under a substitution, from manifests up to metadata files. It
 * changes no file, and snapshots keep their ids. What several trees share is rewritten once, so
 * give it a table's states oldest first.
 */
public final class TreeRewrite {
  private static final String LOCATION = "location";

  private final Substitution substitution;
  private final TreeFiles files;
  private final SnapshotRewrite snapshots;
  private final Map<String, Rewritten> done = new HashMap<>();

  /**
   * A metadata file's successor, which may be the file itself.
   *
   * @param summary null if nothing that a lake commit records has changed
   */
  public record Rewritten(String file, @Nullable Summary summary) {}

  public TreeRewrite(Warehouse warehouse, Substitution substitution) {
    this.substitution = substitution;
    this.files = new TreeFiles(warehouse, substitution::locate);
    this.snapshots = new SnapshotRewrite(substitution, files);
  }

  /** The access by which the old trees are read and the new ones written. */
  public TreeFiles files() {
    return files;
  }

  public Rewritten file(Kind kind, String location) {
    return done.computeIfAbsent(location, unused -> rewrite(kind, location));
  }

  /**
   * The updates of a saved change, as they are to be made on its origin's successor.
   *
   * @param result the metadata that the change gives
   */
  public JsonNode change(JsonNode change, Metadata result) {
    JsonNode next = change.deepCopy();
    if (result instanceof TableState table && !substitution.concerns(table.current())) {
      return next;
    }
    for (JsonNode update : next.required("updates")) {
      if (update.has(LOCATION)) {
        ((ObjectNode) update).put(LOCATION, substitution.folder(update.get(LOCATION).asText()));
      }
      if (update.get("snapshot") instanceof ObjectNode snapshot
          && result instanceof TableState table) {
        snapshots.rewrite(snapshot, table.current());
      }
    }
    return next;
  }

  private Rewritten rewrite(Kind kind, String location) {
    Rewritten same = new Rewritten(substitution.locate(location), null);
    if (!files.exists(location)) {
      return same;
    }
    Metadata old = files.read(kind, location);
    Optional<Metadata> next =
        old instanceof TableState table ? table(table.current()) : view((ViewState) old);
    return next.map(metadata -> new Rewritten(files.write(metadata, location), metadata.summary()))
        .orElse(same);
  }

  private Optional<Metadata> view(ViewState view) {
    String folder = substitution.folder(view.location());
    return folder.equals(view.location())
        ? Optional.empty()
        : Optional.of(
            new ViewState(
                null, ViewMetadata.buildFrom(view.current()).setLocation(folder).build()));
  }

  private Optional<Metadata> table(TableMetadata table) {
    if (!substitution.concerns(table)) {
      return Optional.empty();
    }
    JsonNode before = Json.tree(TableMetadataParser.toJson(table));
    List<Long> leaving =
        table.snapshots().stream()
            .filter(snapshot -> !substitution.keeps(snapshot, table))
            .map(Snapshot::snapshotId)
            .toList();
    ObjectNode json =
        leaving.isEmpty()
            ? before.deepCopy()
            : (ObjectNode)
                Json.tree(
                    TableMetadataParser.toJson(
                        TableMetadata.buildFrom(table).removeSnapshots(leaving).build()));
    String folder = substitution.folder(table.location());
    if (!folder.equals(table.location())) {
      json.put(LOCATION, folder);
      // Other engines would go on writing where these say.
      json.withObjectProperty("properties")
          .remove(
              List.of(
                  TableProperties.WRITE_DATA_LOCATION, TableProperties.WRITE_METADATA_LOCATION));
    }
    json.withArrayProperty("snapshots")
        .valueStream()
        .sorted(Comparator.comparingLong(snapshot -> snapshot.path("sequence-number").asLong()))
        .forEach(snapshot -> snapshots.rewrite((ObjectNode) snapshot, table));
    for (String key : List.of("statistics", "partition-statistics")) {
      rewriteStatistics(json.withArrayProperty(key));
    }
    if (json.equals(before)) {
      return Optional.empty();
    }
    json.putArray("metadata-log");
    return Optional.of(new TableState(null, TableMetadataParser.fromJson(json)));
  }

  private void rewriteStatistics(ArrayNode statistics) {
    if (substitution.edition().isPresent()) {
      statistics.removeAll();
    }
    String key = "statistics-path";
    statistics.forEach(
        entry -> ((ObjectNode) entry).put(key, substitution.locate(entry.get(key).asText())));
  }
}
