package dev.weir.lake.rest;

import dev.weir.lake.iceberg.IcebergChange;
import dev.weir.lake.iceberg.Identity;
import dev.weir.lake.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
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
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.UpdateRequirement;
import org.apache.iceberg.UpdateRequirements;
import org.apache.iceberg.exceptions.ValidationException;
import org.jspecify.annotations.Nullable;

/**
 * The updates of Iceberg's REST protocol that take a served table to the state that the lake has
 * written. A rollback, a tag and an erasure all come down to these.
 */
final class TableUpdates {
  /** Lakekeeper would delete a table's earlier metadata files, which past states may name. */
  static final Map<String, String> SERVED_PROPERTIES =
      Map.of(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "false");

  private final TableMetadata wanted;
  private final RestCatalog.History history;
  private final List<MetadataUpdate> updates = new ArrayList<>();

  /**
   * A change, and the table that a server makes of it.
   *
   * @param isComplete false if it takes a second change to reach the wanted state
   */
  record Outcome(IcebergChange change, TableMetadata table, boolean isComplete) {}

  /**
   * What the changes to a catalog's tables go by.
   *
   * @param stamp what a changed table is marked with
   */
  record Terms(Warehouse warehouse, RestCatalog.History history, String stamp) {}

  private TableUpdates(TableMetadata wanted, RestCatalog.History history) {
    this.wanted = wanted;
    this.history = history;
  }

  /** Creates the table with its columns, layout and properties, and no snapshot. */
  static Outcome creating(TableMetadata wanted) {
    TableUpdates all = new TableUpdates(wanted, RestCatalog.History.SNAPSHOTS);
    all.updates.add(new MetadataUpdate.AssignUUID(wanted.uuid()));
    all.updates.add(new MetadataUpdate.UpgradeFormatVersion(wanted.formatVersion()));
    all.define(null);
    all.updates.add(new MetadataUpdate.SetLocation(wanted.location()));
    Map<String, String> properties = new TreeMap<>(SERVED_PROPERTIES);
    properties.putAll(all.properties());
    all.updates.add(new MetadataUpdate.SetProperties(properties));
    return new Outcome(
        new IcebergChange(UpdateRequirements.forCreateTable(all.updates), all.updates),
        all.applied(TableMetadata.buildFromEmpty(wanted.formatVersion())),
        true);
  }

  /**
   * A table keeps the location that the catalog has for it, unless the warehouse has moved away.
   *
   * @param isOwn whether a property that the served table has was the lake's, and not the server's
   */
  static Outcome between(
      TableMetadata served, TableMetadata wanted, Predicate<String> isOwn, Terms terms) {
    TableUpdates all = new TableUpdates(wanted, terms.history());
    all.define(served);
    SnapshotUpdates snapshots = new SnapshotUpdates(served, wanted, terms.history());
    all.updates.addAll(snapshots.updates());
    if (!served.location().equals(wanted.location())
        && !terms.warehouse().holds(served.location())) {
      all.updates.add(new MetadataUpdate.SetLocation(wanted.location()));
    }
    all.moveProperties(served, isOwn, terms.stamp());
    return new Outcome(
        new IcebergChange(all.requirements(served), all.sent()),
        all.applied(TableMetadata.buildFrom(served)),
        snapshots.isComplete());
  }

  /** A catalog that keeps one snapshot lets go of the others by itself, and refuses to be asked. */
  private List<MetadataUpdate> sent() {
    return updates.stream()
        .filter(
            update ->
                history == RestCatalog.History.SNAPSHOTS
                    || !(update instanceof MetadataUpdate.RemoveSnapshots))
        .toList();
  }

  private TableMetadata applied(TableMetadata.Builder start) {
    updates.forEach(update -> update.applyTo(start));
    TableMetadata table = start.discardChanges().build();
    ValidationException.check(
        isNumberedAlike(table, wanted),
        "the server would number its columns or partition specs otherwise than its files do");
    return table;
  }

  /** A server numbers schemas and specs itself, and the files hold the lake's numbers. */
  static boolean isNumberedAlike(TableMetadata served, TableMetadata wanted) {
    return served.schema().sameSchema(wanted.schema())
        && wanted.specs().stream()
            .allMatch(
                spec ->
                    served.spec(spec.specId()) != null
                        && served.spec(spec.specId()).fields().equals(spec.fields()));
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

  private void moveProperties(TableMetadata served, Predicate<String> isOwn, String stamp) {
    Map<String, String> changed = properties();
    changed.put(Head.STAMP, stamp);
    if (served.uuid() != null && !served.uuid().equals(wanted.uuid())) {
      changed.put(Identity.PROPERTY, Identity.link(wanted.uuid(), served.uuid()));
    }
    Set<String> gone = new TreeSet<>(served.properties().keySet());
    gone.removeIf(
        key -> changed.containsKey(key) || SERVED_PROPERTIES.containsKey(key) || !isOwn.test(key));
    if (!gone.isEmpty()) {
      updates.add(new MetadataUpdate.RemoveProperties(gone));
    }
    changed
        .entrySet()
        .removeIf(
            each ->
                !each.getKey().equals(Head.STAMP) && served.properties().entrySet().contains(each));
    updates.add(new MetadataUpdate.SetProperties(changed));
  }

  /** The lake's, without those that it has only because it once took over a server's file. */
  private Map<String, String> properties() {
    Map<String, String> properties = new TreeMap<>(wanted.properties());
    properties.keySet().removeAll(Set.of(Head.STAMP, Identity.PROPERTY));
    return properties;
  }

  private static <T> Collection<T> lacking(Map<Integer, T> wanted, Map<Integer, T> served) {
    SortedMap<Integer, T> lacking = new TreeMap<>(wanted);
    lacking.keySet().removeAll(served.keySet());
    return lacking.values();
  }
}
