package dev.weir.lake.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import dev.weir.lake.iceberg.IcebergChange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.iceberg.MetadataUpdate;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.UpdateRequirement;
import org.apache.iceberg.UpdateRequirements;
import org.apache.iceberg.exceptions.ValidationException;
import org.jspecify.annotations.Nullable;

/**
 * The updates of Iceberg's REST protocol that take a served table to the state that the lake has
 * written. A rollback, a tag and an erasure all come down to these.
 */
final class TableUpdates {
  private final TableMetadata wanted;
  private final List<MetadataUpdate> updates = new ArrayList<>();

  /** A change, and the table that a server makes of it. */
  record Outcome(IcebergChange change, TableMetadata table) {}

  private TableUpdates(TableMetadata wanted) {
    this.wanted = wanted;
  }

  /** Creates the table with its columns, layout and properties, and no snapshot. */
  static Outcome creating(TableMetadata wanted) {
    TableUpdates all = new TableUpdates(wanted);
    all.updates.add(new MetadataUpdate.AssignUUID(wanted.uuid()));
    all.updates.add(new MetadataUpdate.UpgradeFormatVersion(wanted.formatVersion()));
    all.define(null);
    all.updates.add(new MetadataUpdate.SetLocation(wanted.location()));
    Map<String, String> properties = new TreeMap<>(wanted.properties());
    properties.remove(Head.STAMP);
    all.updates.add(new MetadataUpdate.SetProperties(properties));
    return all.outcome(
        TableMetadata.buildFromEmpty(wanted.formatVersion()),
        UpdateRequirements.forCreateTable(all.updates));
  }

  /**
   * @param isOwn whether a property that the served table has was the lake's, and not the server's
   */
  static Outcome between(
      TableMetadata served, TableMetadata wanted, Predicate<String> isOwn, String stamp) {
    TableUpdates all = new TableUpdates(wanted);
    all.define(served);
    all.moveSnapshots(served);
    if (!served.location().equals(wanted.location())) {
      all.updates.add(new MetadataUpdate.SetLocation(wanted.location()));
    }
    all.moveProperties(served, isOwn, stamp);
    return all.outcome(TableMetadata.buildFrom(served), all.requirements(served));
  }

  private Outcome outcome(TableMetadata.Builder start, List<UpdateRequirement> requirements) {
    updates.forEach(update -> update.applyTo(start));
    TableMetadata table = start.discardChanges().build();
    // A server numbers schemas and specs itself, and the manifests hold the lake's numbers.
    ValidationException.check(
        table.schema().sameSchema(wanted.schema())
            && wanted.specs().stream()
                .allMatch(
                    spec ->
                        table.spec(spec.specId()) != null
                            && table.spec(spec.specId()).fields().equals(spec.fields())),
        "the ids of its schemas or partition specs have gaps");
    return new Outcome(new IcebergChange(requirements, updates), table);
  }

  /** Whatever else changes, the rows and the columns must be those that the run began with. */
  private List<UpdateRequirement> requirements(TableMetadata served) {
    List<UpdateRequirement> all =
        new ArrayList<>(UpdateRequirements.forUpdateTable(served, updates));
    if (all.stream()
        .noneMatch(
            each ->
                each instanceof UpdateRequirement.AssertRefSnapshotID ref
                    && ref.refName().equals(SnapshotRef.MAIN_BRANCH))) {
      Snapshot current = served.currentSnapshot();
      all.add(
          new UpdateRequirement.AssertRefSnapshotID(
              SnapshotRef.MAIN_BRANCH, current == null ? null : current.snapshotId()));
    }
    if (all.stream().noneMatch(UpdateRequirement.AssertCurrentSchemaID.class::isInstance)) {
      all.add(new UpdateRequirement.AssertCurrentSchemaID(served.currentSchemaId()));
    }
    return all;
  }

  /** A server binds a new spec or order to the current schema, so that must be one that fits. */
  private void define(@Nullable TableMetadata served) {
    lacking(wanted.schemasById(), served == null ? Map.of() : served.schemasById())
        .forEach(schema -> updates.add(new MetadataUpdate.AddSchema(schema)));
    for (PartitionSpec spec :
        lacking(wanted.specsById(), served == null ? Map.of() : served.specsById())) {
      useSchemaThat(schema -> spec.toUnbound().bind(schema));
      updates.add(new MetadataUpdate.AddPartitionSpec(spec));
    }
    for (SortOrder order :
        lacking(wanted.sortOrdersById(), served == null ? Map.of() : served.sortOrdersById())) {
      useSchemaThat(schema -> order.toUnbound().bind(schema));
      updates.add(new MetadataUpdate.AddSortOrder(order));
    }
    if (served == null
        || !updates.isEmpty()
        || served.currentSchemaId() != wanted.currentSchemaId()) {
      updates.add(new MetadataUpdate.SetCurrentSchema(wanted.currentSchemaId()));
    }
    if (served == null || served.defaultSpecId() != wanted.defaultSpecId()) {
      updates.add(new MetadataUpdate.SetDefaultPartitionSpec(wanted.defaultSpecId()));
    }
    if (served == null || served.defaultSortOrderId() != wanted.defaultSortOrderId()) {
      updates.add(new MetadataUpdate.SetDefaultSortOrder(wanted.defaultSortOrderId()));
    }
  }

  private void useSchemaThat(Consumer<Schema> binds) {
    List<Schema> schemas = new ArrayList<>(wanted.schemas());
    schemas.add(wanted.schema());
    Collections.reverse(schemas);
    for (Schema schema : schemas) {
      try {
        binds.accept(schema);
        updates.add(new MetadataUpdate.SetCurrentSchema(schema.schemaId()));
        return;
      } catch (ValidationException | IllegalArgumentException | NullPointerException unfit) {
        // Its columns came earlier or later than this schema.
      }
    }
  }

  /** A snapshot that an erasure or a move has written anew keeps its id, so it goes and comes. */
  private void moveSnapshots(TableMetadata served) {
    Set<Long> leaving = new TreeSet<>();
    for (Snapshot snapshot : served.snapshots()) {
      Snapshot kept = wanted.snapshot(snapshot.snapshotId());
      if (kept == null
          || !Objects.equals(kept.manifestListLocation(), snapshot.manifestListLocation())) {
        leaving.add(snapshot.snapshotId());
      }
    }
    Set<Long> rewritten = new TreeSet<>(leaving);
    rewritten.removeIf(id -> wanted.snapshot(id) == null);
    leaving.removeAll(rewritten);
    remove(rewritten);
    long sequence = served.lastSequenceNumber();
    List<Snapshot> snapshots = new ArrayList<>(wanted.snapshots());
    snapshots.sort(Comparator.comparingLong(Snapshot::sequenceNumber));
    for (Snapshot snapshot : snapshots) {
      if (served.snapshot(snapshot.snapshotId()) == null
          || rewritten.contains(snapshot.snapshotId())) {
        sequence = Math.max(sequence + 1, snapshot.sequenceNumber());
        updates.add(new MetadataUpdate.AddSnapshot(asNext(snapshot, sequence, served)));
      }
    }
    new TreeSet<>(served.refs().keySet())
        .stream()
            .filter(name -> wanted.ref(name) == null)
            .forEach(name -> updates.add(new MetadataUpdate.RemoveSnapshotRef(name)));
    new TreeMap<>(wanted.refs())
        .forEach(
            (name, ref) -> {
              if (!ref.equals(served.ref(name)) || rewritten.contains(ref.snapshotId())) {
                updates.add(
                    new MetadataUpdate.SetSnapshotRef(
                        name,
                        ref.snapshotId(),
                        ref.type(),
                        ref.minSnapshotsToKeep(),
                        ref.maxSnapshotAgeMs(),
                        ref.maxRefAgeMs()));
              }
            });
    remove(leaving);
  }

  /** Older servers take one id in an update. */
  private void remove(Set<Long> snapshots) {
    snapshots.forEach(id -> updates.add(new MetadataUpdate.RemoveSnapshots(id)));
  }

  /**
   * A server takes no snapshot with a sequence number that it has passed, and no current one from
   * before its last. The snapshot's files keep the numbers that its manifest list gives them.
   */
  private Snapshot asNext(Snapshot snapshot, long sequence, TableMetadata served) {
    ObjectNode json = (ObjectNode) Json.tree(SnapshotParser.toJson(snapshot));
    if (wanted.formatVersion() > 1) {
      json.put("sequence-number", sequence);
    }
    if (snapshot.equals(wanted.currentSnapshot())) {
      served.snapshotLog().stream()
          .mapToLong(entry -> entry.timestampMillis())
          .filter(time -> time > snapshot.timestampMillis())
          .max()
          .ifPresent(time -> json.put("timestamp-ms", time));
    }
    return SnapshotParser.fromJson(json.toString());
  }

  private void moveProperties(TableMetadata served, Predicate<String> isOwn, String stamp) {
    Set<String> gone = new TreeSet<>(served.properties().keySet());
    gone.removeIf(
        key -> key.equals(Head.STAMP) || wanted.properties().containsKey(key) || !isOwn.test(key));
    if (!gone.isEmpty()) {
      updates.add(new MetadataUpdate.RemoveProperties(gone));
    }
    Map<String, String> changed = new TreeMap<>(wanted.properties());
    changed.entrySet().removeAll(served.properties().entrySet());
    changed.put(Head.STAMP, stamp);
    updates.add(new MetadataUpdate.SetProperties(changed));
  }

  private static <T> Collection<T> lacking(Map<Integer, T> wanted, Map<Integer, T> served) {
    SortedMap<Integer, T> lacking = new TreeMap<>(wanted);
    lacking.keySet().removeAll(served.keySet());
    return lacking.values();
  }
}
