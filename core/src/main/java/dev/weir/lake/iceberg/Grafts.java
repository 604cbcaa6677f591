package dev.weir.lake.iceberg;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/**
 * Brings a state of a table from one of its metadata files into another. This goes through the JSON
 * of Iceberg's specification, since its builder renumbers schemas and partition specs, whose ids
 * the manifests hold, and cannot add an old snapshot without lowering the last sequence number.
 */
public final class Grafts {
  private static final String SEQUENCE_NUMBER = "sequence-number";

  private Grafts() {}

  /**
   * The table moved on to the rows, columns, layout and properties of another state of itself. Its
   * history and tags stay, and no id or sequence number that it has used is handed out again.
   *
   * @return empty if the two have given one id to different columns or partition fields
   */
  public static Optional<TableMetadata> forward(TableMetadata table, TableMetadata source) {
    ObjectNode json = json(table);
    if (!addDefinitions(json, json(source))) {
      return Optional.empty();
    }
    Snapshot snapshot = source.currentSnapshot();
    if (snapshot != null && table.snapshot(snapshot.snapshotId()) == null) {
      addSnapshot(json, asNextOf(table, snapshot));
    }
    Set<String> surplus = new TreeSet<>(table.properties().keySet());
    surplus.removeAll(source.properties().keySet());
    TableMetadata.Builder next =
        TableMetadata.buildFrom(TableMetadataParser.fromJson(table.metadataFileLocation(), json))
            .setCurrentSchema(source.currentSchemaId())
            .setDefaultPartitionSpec(source.defaultSpecId())
            .setDefaultSortOrder(source.defaultSortOrderId())
            .removeProperties(surplus)
            .setProperties(source.properties());
    TableMetadata moved =
        snapshot == null
            ? next.removeRef(SnapshotRef.MAIN_BRANCH).build()
            : next.setBranchSnapshot(snapshot.snapshotId(), SnapshotRef.MAIN_BRANCH).build();
    return Optional.of(SnapshotWindow.without(SnapshotWindow.surplus(moved), moved));
  }

  /** The table with a tag on a snapshot that an earlier state of it lists. */
  public static TableMetadata tagged(
      TableMetadata table, String tag, TableMetadata source, long snapshotId) {
    TableMetadata holding = table;
    if (table.snapshot(snapshotId) == null) {
      ObjectNode json = json(table);
      if (!addDefinitions(json, json(source))) {
        return table;
      }
      addSnapshot(json, json(source.snapshot(snapshotId)));
      holding = TableMetadataParser.fromJson(table.metadataFileLocation(), json);
    }
    return TableMetadata.buildFrom(holding)
        .setRef(tag, SnapshotRef.tagBuilder(snapshotId).build())
        .build();
  }

  /**
   * A staged table with the tags of a later form of its origin, less the snapshots that it lost.
   */
  public static TableState amendedAs(TableState staged, TableMetadata later) {
    TableMetadata tagged = withTagsOf(staged.current(), later);
    Set<Long> gone = new TreeSet<>();
    Objects.requireNonNull(staged.origin())
        .snapshots()
        .forEach(each -> gone.add(each.snapshotId()));
    later.snapshots().forEach(each -> gone.remove(each.snapshotId()));
    tagged.refs().values().forEach(ref -> gone.remove(ref.snapshotId()));
    return new TableState(later, SnapshotWindow.without(gone, tagged));
  }

  private static TableMetadata withTagsOf(TableMetadata table, TableMetadata source) {
    TableMetadata.Builder builder = TableMetadata.buildFrom(table);
    table
        .refs()
        .forEach(
            (name, ref) -> {
              if (ref.isTag() && source.ref(name) == null) {
                builder.removeRef(name);
              }
            });
    TableMetadata result = builder.build();
    for (Map.Entry<String, SnapshotRef> ref : new TreeMap<>(source.refs()).entrySet()) {
      if (ref.getValue().isTag() && !ref.getValue().equals(result.ref(ref.getKey()))) {
        result = tagged(result, ref.getKey(), source, ref.getValue().snapshotId());
      }
    }
    return result;
  }

  /**
   * A snapshot that does not follow the table's current one has no parent, as after a rebuild, so
   * that no incremental reader takes its own manifests for all that has changed. Its files keep the
   * sequence numbers that its manifest list gives them.
   */
  private static ObjectNode asNextOf(TableMetadata table, Snapshot snapshot) {
    ObjectNode json = json(snapshot);
    Snapshot current = table.currentSnapshot();
    boolean follows =
        current != null
            && Objects.equals(snapshot.parentId(), current.snapshotId())
            && snapshot.sequenceNumber() > table.lastSequenceNumber();
    if (!follows && json.remove("parent-snapshot-id") != null) {
      json.withObjectProperty("summary").put("operation", DataOperations.OVERWRITE);
    }
    return json.put(
            SEQUENCE_NUMBER, Math.max(snapshot.sequenceNumber(), table.nextSequenceNumber()))
        .put("timestamp-ms", System.currentTimeMillis());
  }

  private static void addSnapshot(ObjectNode table, ObjectNode snapshot) {
    long number = snapshot.path(SEQUENCE_NUMBER).asLong();
    ArrayNode snapshots = table.withArrayProperty("snapshots");
    long earlier =
        snapshots
            .valueStream()
            .filter(each -> each.path(SEQUENCE_NUMBER).asLong() <= number)
            .count();
    snapshots.insert((int) earlier, snapshot);
    raise(table, "last-sequence-number", number);
  }

  private static boolean addDefinitions(ObjectNode table, ObjectNode source) {
    for (String counter : List.of("last-column-id", "last-partition-id")) {
      raise(table, counter, source.path(counter).asLong());
    }
    return addAll(table, source, "schemas", "schema-id")
        && addAll(table, source, "partition-specs", "spec-id")
        && addAll(table, source, "sort-orders", "order-id");
  }

  private static boolean addAll(ObjectNode table, ObjectNode source, String list, String id) {
    ArrayNode own = table.withArrayProperty(list);
    Map<JsonNode, JsonNode> byId = new HashMap<>();
    own.forEach(definition -> byId.put(definition.get(id), definition));
    for (JsonNode definition : source.path(list)) {
      JsonNode namesake = byId.get(definition.get(id));
      if (namesake == null) {
        own.add(definition);
      } else if (!namesake.equals(definition)) {
        return false;
      }
    }
    return true;
  }

  private static void raise(ObjectNode table, String counter, long least) {
    table.put(counter, Math.max(table.path(counter).asLong(), least));
  }

  private static ObjectNode json(TableMetadata table) {
    return (ObjectNode) Json.tree(TableMetadataParser.toJson(table));
  }

  private static ObjectNode json(Snapshot snapshot) {
    return (ObjectNode) Json.tree(SnapshotParser.toJson(snapshot));
  }
}
