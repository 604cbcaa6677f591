package dev.weir.ops;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeVersion;
import dev.weir.run.Workspace;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Lists the columns that a table has had, from its Iceberg metadata. */
public final class SchemaVersions {
  private SchemaVersions() {}

  /** A column, with its Iceberg type. */
  public record Field(String name, String type) {}

  /**
   * The columns from some time on.
   *
   * @param since when rows were first written under them; null if none have been
   * @param changes how they differ from the version before
   */
  public record Version(
      int version, @Nullable Instant since, List<Field> columns, List<String> changes) {}

  /** Oldest first. A table with no schema in its name is looked for in the target's. */
  public static List<Version> of(Workspace workspace, String written) {
    String[] parts = written.split("\\.", 2);
    RelationName name =
        parts.length == 2
            ? new RelationName(parts[0], parts[1])
            : new RelationName(workspace.settings().target().schema(), written);
    try (Lake lake = Lake.openForReading(workspace.settings().lake())) {
      LakeVersion now = lake.current();
      return versions(
          now.findTable(name)
              .orElseThrow(
                  () ->
                      Problem.of(ErrorCode.NODE_NOT_FOUND, "The lake has no table %s.", name)
                          .suggesting(
                              name.toString(),
                              now.names().stream().map(RelationName::toString).toList())
                          .toException())
              .table());
    }
  }

  /** Oldest first. */
  public static List<Version> versions(Table table) {
    List<Version> versions = new ArrayList<>();
    Schema before = null;
    for (Snapshot snapshot : table.snapshots()) {
      Schema schema = table.schemas().get(snapshot.schemaId());
      if (schema != null) {
        add(versions, before, schema, Instant.ofEpochMilli(snapshot.timestampMillis()));
        before = schema;
      }
    }
    add(versions, before, table.schema(), null);
    return versions;
  }

  private static void add(
      List<Version> versions, @Nullable Schema before, Schema schema, @Nullable Instant since) {
    List<String> changes = before == null ? List.of() : changes(before, schema);
    if (before == null || !changes.isEmpty()) {
      List<Field> columns =
          schema.columns().stream().map(field -> new Field(field.name(), typeOf(field))).toList();
      versions.add(new Version(versions.size() + 1, since, columns, changes));
    }
  }

  /** A rewritten column has a new id, and a renamed one keeps its own. */
  private static List<String> changes(Schema before, Schema after) {
    List<String> changes = new ArrayList<>();
    List<NestedField> gone = new ArrayList<>(before.columns());
    for (NestedField field : after.columns()) {
      NestedField old = before.asStruct().field(field.fieldId());
      old = old == null ? before.asStruct().field(field.name()) : old;
      if (old == null) {
        changes.add("added " + field.name() + " " + typeOf(field));
        continue;
      }
      gone.remove(old);
      if (!old.name().equals(field.name())) {
        changes.add("renamed " + old.name() + " to " + field.name());
      }
      if (!typeOf(old).equals(typeOf(field))) {
        changes.add("retyped %s from %s to %s".formatted(field.name(), typeOf(old), typeOf(field)));
      }
    }
    gone.forEach(field -> changes.add("dropped " + field.name()));
    return changes;
  }

  private static String typeOf(NestedField field) {
    return field.type().toString().replaceAll("\\d+: ", "");
  }
}
