package dev.weir.connectors.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.base.Sql;
import dev.weir.load.records.Encodings;
import dev.weir.load.tables.Depot;
import dev.weir.load.tables.SourceColumn;
import io.delta.kernel.Snapshot;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.ColumnMapping.ColumnMappingMode;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The columns of one version of a Delta table, as its column mapping finds them in files. */
final class DeltaColumns {
  private final Snapshot snapshot;
  private final Depot depot;
  private final ColumnMappingMode mode;
  private final List<StructField> partitionedBy;

  DeltaColumns(Snapshot snapshot, Depot depot) {
    this.snapshot = snapshot;
    this.depot = depot;
    this.mode = ColumnMapping.getColumnMappingMode(snapshot.getTableProperties());
    List<String> names = snapshot.getPartitionColumnNames();
    this.partitionedBy =
        snapshot.getSchema().fields().stream()
            .filter(field -> names.stream().anyMatch(field.getName()::equalsIgnoreCase))
            .toList();
  }

  List<SourceColumn> all() {
    return snapshot.getSchema().fields().stream().map(this::column).toList();
  }

  /** The values of a file's partition by column key. In the log, an empty text is null. */
  Map<String, String> partition(Map<String, String> logged) {
    Map<String, String> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    byName.putAll(logged);
    Map<String, String> values = new HashMap<>();
    for (StructField field : partitionedBy) {
      String value = byName.get(physicalName(field));
      if (value != null && !value.isEmpty()) {
        values.put(
            column(field).key(),
            field.getDataType() instanceof BinaryType
                ? Encodings.escaped(value.getBytes(UTF_8))
                : value);
      }
    }
    return values;
  }

  private SourceColumn column(StructField field) {
    SourceColumn shape = shape(field.getName(), field.getDataType());
    boolean byId = mode == ColumnMappingMode.ID;
    return new SourceColumn(
        shape.name(),
        shape.type(),
        byId
            ? Math.toIntExact(field.getMetadata().getLong(ColumnMapping.COLUMN_MAPPING_ID_KEY))
            : null,
        byId ? List.of() : List.of(physicalName(field)),
        shape.children());
  }

  private String physicalName(StructField field) {
    return mode == ColumnMappingMode.NONE ? field.getName() : ColumnMapping.getPhysicalName(field);
  }

  private SourceColumn shape(String name, DataType type) {
    List<SourceColumn> children = List.of();
    String sql;
    if (type instanceof StructType struct && struct.length() > 0) {
      children = struct.fields().stream().map(this::column).toList();
      sql =
          children.stream()
              .map(child -> Sql.identifier(child.name()) + " " + child.type())
              .collect(Collectors.joining(", ", "STRUCT(", ")"));
    } else if (type instanceof ArrayType array) {
      children = List.of(shape("element", array.getElementType()));
      sql = children.get(0).type() + "[]";
    } else if (type instanceof MapType map) {
      children = List.of(shape("key", map.getKeyType()), shape("value", map.getValueType()));
      sql = "MAP(" + children.get(0).type() + ", " + children.get(1).type() + ")";
    } else if (type instanceof DecimalType decimal) {
      sql = "DECIMAL(" + decimal.getPrecision() + "," + decimal.getScale() + ")";
    } else {
      sql = type instanceof StringType ? "VARCHAR" : primitive(name, type.toString());
    }
    return new SourceColumn(name, sql, null, List.of(), children);
  }

  private String primitive(String name, String type) {
    return switch (type) {
      case "boolean", "integer", "float", "double", "date" -> type.toUpperCase(Locale.ROOT);
      case "byte" -> "TINYINT";
      case "short" -> "SMALLINT";
      case "long" -> "BIGINT";
      case "binary" -> "BLOB";
      case "timestamp" -> "TIMESTAMP WITH TIME ZONE";
      case "timestamp_ntz" -> "TIMESTAMP";
      default -> throw depot.unsupported("the column '" + name + "' of type " + type);
    };
  }
}
