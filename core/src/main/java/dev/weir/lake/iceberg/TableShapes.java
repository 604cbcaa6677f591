package dev.weir.lake.iceberg;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** Gives a table its columns and partitioning. */
public final class TableShapes {
  /** These keep a table's metadata log and its list of manifests from growing with every commit. */
  private static final Map<String, String> BOUNDS =
      Map.of(
          TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "20",
          TableProperties.MANIFEST_MIN_MERGE_COUNT, "16");

  private TableShapes() {}

  /** A new table with no snapshot. */
  public static TableMetadata create(String location, Schema schema, PartitionSpec spec) {
    TableMetadata numbered = TableMetadata.newTableMetadata(schema, spec, location, Map.of());
    return placed(numbered, numbered.uuid(), location);
  }

  /** A new table that has had no change yet, under another UUID and in another folder. */
  public static TableMetadata placed(TableMetadata numbered, String uuid, String location) {
    // Built again from nothing, so that its list of changes alone can make the table.
    return TableMetadata.buildFromEmpty(TableState.FORMAT_VERSION)
        .assignUUID(uuid)
        .setLocation(location)
        .setCurrentSchema(numbered.schema(), numbered.lastColumnId())
        .setDefaultPartitionSpec(numbered.spec())
        .setDefaultSortOrder(SortOrder.unsorted())
        .setProperties(BOUNDS)
        .build();
  }

  /**
   * The same table with a new shape and no current snapshot, as after Iceberg's {@code REPLACE
   * TABLE}, except that a column of an incompatible type gets a new field id.
   *
   * @return empty if Iceberg cannot hold the table's earlier partition specs beside these columns
   */
  public static Optional<TableMetadata> rebuild(
      TableMetadata table, Schema schema, PartitionSpec spec) {
    AtomicInteger lastId = new AtomicInteger(table.lastColumnId());
    List<Types.NestedField> lasting =
        table.schema().columns().stream()
            .filter(column -> survives(column, schema.asStruct()))
            .toList();
    Schema numbered =
        withDocsOf(
            table.schema(),
            TypeUtil.assignFreshIds(schema, new Schema(lasting), lastId::incrementAndGet));
    if (numbered.sameSchema(table.schema())
        && spec.isUnpartitioned()
        && table.spec().fields().isEmpty()) {
      return Optional.of(emptied(table).build());
    }
    try {
      TableMetadata reshaped =
          emptied(table)
              .setDefaultPartitionSpec(PartitionSpec.unpartitioned())
              .setCurrentSchema(numbered, lastId.get())
              .build();
      return Optional.of(
          emptied(table)
              .setCurrentSchema(numbered, lastId.get())
              .setDefaultPartitionSpec(numberedFor(reshaped, spec))
              .build());
    } catch (IllegalArgumentException | ValidationException clash) {
      return Optional.empty();
    }
  }

  /** The same table, whose later files are partitioned in another way. */
  public static TableMetadata repartition(TableMetadata table, PartitionSpec spec) {
    return table.updatePartitionSpec(numberedFor(table, spec));
  }

  /** A column keeps its description through a rebuild, as the table keeps its comment. */
  private static Schema withDocsOf(Schema old, Schema next) {
    List<Types.NestedField> columns = new ArrayList<>();
    for (Types.NestedField column : next.columns()) {
      Types.NestedField earlier = old.findField(column.fieldId());
      columns.add(
          earlier == null ? column : Types.NestedField.from(column).withDoc(earlier.doc()).build());
    }
    return new Schema(columns);
  }

  private static TableMetadata.Builder emptied(TableMetadata table) {
    return TableMetadata.buildFrom(table)
        .removeRef(SnapshotRef.MAIN_BRANCH)
        .setDefaultSortOrder(SortOrder.unsorted())
        .removeProperties(Metadata.ownProperties(table.properties()).keySet());
  }

  /** Iceberg offers its numbering of partition fields only as a part of replacing a table. */
  private static PartitionSpec numberedFor(TableMetadata table, PartitionSpec spec) {
    return table
        .buildReplacement(table.schema(), spec, SortOrder.unsorted(), table.location(), Map.of())
        .spec();
  }

  /** Whether old files could be read by a field's id, were it given to its namesake. */
  private static boolean survives(Types.NestedField field, Types.StructType next) {
    Types.NestedField namesake = next.field(field.name());
    return namesake == null || compatible(field.type(), namesake.type());
  }

  private static boolean compatible(Type old, Type next) {
    if (old.isPrimitiveType() && next.isPrimitiveType()) {
      return TypeUtil.isPromotionAllowed(old, next.asPrimitiveType());
    }
    if (old.typeId() != next.typeId() || !old.isNestedType()) {
      return old.equals(next);
    }
    Types.StructType parts = Types.StructType.of(next.asNestedType().fields());
    return old.asNestedType().fields().stream().allMatch(field -> survives(field, parts));
  }
}
