package dev.weir.engine.types;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.types.DuckType.Leaf;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Which Iceberg type stores each DuckDB type, and the way back.
 *
 * <p>Each Iceberg type has one plain DuckDB type, which is what files are written and read as. A
 * column of any other type has that type recorded in a table property.
 */
public final class TypeMapping {
  private static final String PROPERTY_PREFIX = "weir.duckdb-type.";

  private int lastId;

  private TypeMapping() {}

  /** The schema of a table. A type that has no exact form in Iceberg is refused. */
  public static Schema tableSchema(List<Column> columns) {
    for (Column column : columns) {
      if (DuckType.parse(column.type()).hasLeaf(leaf -> primitive(leaf).isEmpty())) {
        throw unstorable(column).toException();
      }
    }
    return viewSchema(columns);
  }

  /** The schema of a view. It stores no values, so a type that Iceberg lacks shows as a string. */
  public static Schema viewSchema(List<Column> columns) {
    TypeMapping mapping = new TypeMapping();
    mapping.lastId = columns.size();
    List<NestedField> fields = new ArrayList<>();
    for (Column column : columns) {
      Type type = mapping.iceberg(DuckType.parse(column.type()));
      fields.add(NestedField.optional(fields.size() + 1, column.name(), type));
    }
    try {
      return new Schema(fields);
    } catch (ValidationException clash) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "Iceberg cannot tell a name with a dot from a nested field. %s",
              clash.getMessage())
          .withHint("Rename the column that has the dot.")
          .toException(clash);
    }
  }

  public static Map<String, String> properties(Schema schema, List<Column> columns) {
    Map<String, String> properties = new TreeMap<>();
    for (Column column : columns) {
      NestedField field = schema.asStruct().field(column.name());
      DuckType type = DuckType.parse(column.type());
      if (!type.equals(plain(field))) {
        properties.put(PROPERTY_PREFIX + field.fieldId(), type.sql());
      }
    }
    return properties;
  }

  /** The type that a column is read as. */
  public static DuckType declared(NestedField field, Map<String, String> properties) {
    DuckType plain = plain(field);
    String recorded = properties.get(PROPERTY_PREFIX + field.fieldId());
    if (recorded == null) {
      return plain;
    }
    // Another writer may have changed the column since its type was recorded.
    DuckType type = DuckType.parse(recorded);
    return type.withLeaves(TypeMapping::plain).equals(plain) ? type : plain;
  }

  /** The type that a field has in files. */
  public static DuckType plain(NestedField field) {
    Type type = field.type();
    if (!type.isNestedType()) {
      return leaf(type).orElseThrow(() -> unreadable(field).toException());
    }
    List<NestedField> children = type.asNestedType().fields();
    if (type.isListType()) {
      return new DuckType.ListOf(plain(children.get(0)), "");
    }
    if (type.isMapType()) {
      return new DuckType.MapOf(plain(children.get(0)), plain(children.get(1)));
    }
    return new DuckType.StructOf(
        children.stream().map(child -> new DuckType.Field(child.name(), plain(child))).toList());
  }

  /** The type that stores a leaf in files, or the leaf itself if none does. */
  public static Leaf plain(Leaf leaf) {
    return primitive(leaf).flatMap(TypeMapping::leaf).orElse(leaf);
  }

  private Type iceberg(DuckType type) {
    if (type instanceof DuckType.ListOf list) {
      return Types.ListType.ofOptional(++lastId, iceberg(list.element()));
    }
    if (type instanceof DuckType.MapOf map) {
      int keyId = ++lastId;
      return Types.MapType.ofOptional(keyId, ++lastId, iceberg(map.key()), iceberg(map.value()));
    }
    if (type instanceof DuckType.StructOf struct) {
      List<NestedField> fields = new ArrayList<>();
      for (DuckType.Field field : struct.fields()) {
        fields.add(NestedField.optional(++lastId, field.name(), iceberg(field.type())));
      }
      return Types.StructType.of(fields);
    }
    return primitive((Leaf) type).orElse(Types.StringType.get());
  }

  private static Optional<Type> primitive(Leaf leaf) {
    return Optional.ofNullable(
        switch (leaf.family()) {
          case "BOOLEAN" -> Types.BooleanType.get();
          case "TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT", "\"NULL\"" ->
              Types.IntegerType.get();
          case "UINTEGER", "BIGINT" -> Types.LongType.get();
          case "UBIGINT" -> Types.DecimalType.of(20, 0);
          case "HUGEINT", "UHUGEINT" -> Types.DecimalType.of(38, 0);
          case "DECIMAL" -> Types.fromPrimitiveString(leaf.sql());
          case "FLOAT" -> Types.FloatType.get();
          case "DOUBLE" -> Types.DoubleType.get();
          case "DATE" -> Types.DateType.get();
          case "TIME", "TIME_NS" -> Types.TimeType.get();
          case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" ->
              Types.TimestampType.withoutZone();
          case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS" -> Types.TimestampType.withZone();
          case "VARCHAR", "ENUM", "JSON", "INTERVAL", "TIME WITH TIME ZONE", "BIT", "BIGNUM" ->
              Types.StringType.get();
          case "UUID" -> Types.UUIDType.get();
          case "BLOB" -> Types.BinaryType.get();
          default -> null;
        });
  }

  private static Optional<Leaf> leaf(Type type) {
    String sql =
        switch (type.typeId()) {
          case BOOLEAN, INTEGER, FLOAT, DOUBLE, DATE, TIME, UUID -> type.typeId().name();
          case LONG -> "BIGINT";
          case STRING -> "VARCHAR";
          case BINARY, FIXED -> "BLOB";
          case DECIMAL -> {
            Types.DecimalType decimal = (Types.DecimalType) type;
            yield "DECIMAL(" + decimal.precision() + "," + decimal.scale() + ")";
          }
          case TIMESTAMP ->
              ((Types.TimestampType) type).shouldAdjustToUTC()
                  ? "TIMESTAMP WITH TIME ZONE"
                  : "TIMESTAMP";
          default -> null;
        };
    return Optional.ofNullable(sql).map(Leaf::new);
  }

  private static Problem unstorable(Column column) {
    String name = Sql.identifier(column.name());
    String hint =
        column.type().startsWith("GEOMETRY")
            ? "Store it as well-known binary, with st_aswkb(" + name + "), or cast it to varchar."
            : "Store it as JSON, with cast(" + name + " as json), or cast it to a plain type.";
    return Problem.of(
            ErrorCode.NOT_SUPPORTED,
            "Column '%s' has the type %s, which an Iceberg table cannot hold.",
            column.name(),
            column.type())
        .withHint(hint);
  }

  private static Problem unreadable(NestedField field) {
    return Problem.of(
        ErrorCode.NOT_SUPPORTED,
        "Column '%s' has the Iceberg type %s, which Weir cannot read.",
        field.name(),
        field.type());
  }
}
