package dev.weir.connectors.spark.storage;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.engine.Column;
import dev.weir.engine.Scratch;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.types.DuckType;
import dev.weir.engine.types.DuckType.Leaf;
import dev.weir.engine.types.TypeMapping;
import dev.weir.lake.LakeTable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Spark's types under the names that a {@link Column} has on every engine. */
public final class SparkTypes {
  /** The families that Spark computes with and Iceberg stores. */
  private static final Set<String> SHARED =
      Set.of(
          "BOOLEAN",
          "TINYINT",
          "SMALLINT",
          "INTEGER",
          "BIGINT",
          "FLOAT",
          "DOUBLE",
          "DECIMAL",
          "DATE",
          SqlDialect.TIMESTAMP,
          SqlDialect.INSTANT,
          SqlDialect.TEXT,
          "BLOB",
          Leaf.NULL.sql());

  /** DuckDB's families that have every value of the type that stores them. */
  private static final Set<String> NO_NARROWER = Set.of("HUGEINT", "UUID");

  private static final Map<DataType, String> RENAMED =
      Map.of(
          DataTypes.IntegerType,
          "INTEGER",
          DataTypes.BinaryType,
          "BLOB",
          DataTypes.TimestampType,
          SqlDialect.INSTANT,
          DataTypes.TimestampNTZType,
          SqlDialect.TIMESTAMP,
          DataTypes.NullType,
          Leaf.NULL.sql(),
          DataTypes.CalendarIntervalType,
          "CALENDAR INTERVAL");

  private SparkTypes() {}

  public static List<Column> columns(StructType row) {
    return Arrays.stream(row.fields())
        .map(field -> new Column(field.name(), named(field.dataType()).sql()))
        .toList();
  }

  private static DuckType named(DataType type) {
    if (type instanceof ArrayType list) {
      return new DuckType.ListOf(named(list.elementType()), "");
    }
    if (type instanceof MapType map) {
      return new DuckType.MapOf(named(map.keyType()), named(map.valueType()));
    }
    if (type instanceof StructType struct && !struct.isEmpty()) {
      return new DuckType.StructOf(
          Arrays.stream(struct.fields())
              .map(field -> new DuckType.Field(field.name(), named(field.dataType())))
              .toList());
    }
    return type instanceof StringType
        ? Leaf.VARCHAR
        : new Leaf(RENAMED.getOrDefault(type, type.sql()));
  }

  /** Whether a table can hold the values of a type that Spark has. */
  public static boolean isStorable(String type) {
    return isShared(DuckType.parse(type));
  }

  private static boolean isShared(DuckType type) {
    return !type.hasLeaf(leaf -> !SHARED.contains(leaf.family()));
  }

  /** The schema of a table for the columns of a query. */
  static Schema schema(List<Column> columns) {
    requireDistinct(columns);
    for (Column column : columns) {
      if (!isStorable(column.type())) {
        throw Problem.of(
                ErrorCode.NOT_SUPPORTED,
                "Column '%s' has the type %s, which Spark cannot write to an Iceberg table.",
                column.name(),
                column.type())
            .withHint("Cast it to a string or a number.")
            .toException();
      }
    }
    return TypeMapping.tableSchema(columns);
  }

  static void requireDistinct(List<Column> columns) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Column column : columns) {
      if (!names.add(column.name())) {
        throw Problem.of(
                ErrorCode.DUPLICATE_NAME, "The query has two columns named '%s'.", column.name())
            .withHint("Rename one of them, or leave it out.")
            .toException();
      }
    }
  }

  /** The type that Iceberg's reader gives a column. */
  static DuckType asRead(NestedField field) {
    return TypeMapping.plain(field)
        .withLeaves(leaf -> leaf.sql().equals("UUID") ? Leaf.VARCHAR : leaf);
  }

  /**
   * The type that queries see: the recorded one if Spark has it, and else the one that stores it.
   */
  static DuckType asSeen(NestedField field, Map<String, String> properties) {
    DuckType declared = TypeMapping.declared(field, properties).withLeaves(leaf -> leaf);
    return isShared(declared) ? declared : asRead(field);
  }

  /** Iceberg's reader refuses a whole table for one column of a time of day. */
  static void requireReadable(LakeTable table) {
    for (NestedField field : table.schema().columns()) {
      if (!isShared(asRead(field))) {
        throw Problem.of(
                ErrorCode.NOT_SUPPORTED,
                "Spark cannot read column '%s' of %s, which has the type %s.",
                field.name(),
                nameOf(table),
                TypeMapping.plain(field).sql())
            .withHint(
                "Read it through a DuckDB view that casts the column to varchar or leaves it out.")
            .toException();
      }
    }
  }

  private static String nameOf(LakeTable table) {
    return Scratch.holds(table) ? "a DuckDB view" : table.name().toString();
  }

  /** Spark could store a value that the type which DuckDB reads a column as does not have. */
  static void requireWritable(LakeTable table) {
    for (NestedField field : table.schema().columns()) {
      DuckType declared = TypeMapping.declared(field, table.properties());
      if (!declared.equals(asSeen(field, table.properties()))
          && !(declared instanceof Leaf leaf && NO_NARROWER.contains(leaf.family()))) {
        throw Problem.of(
                ErrorCode.NOT_SUPPORTED,
                "Column '%s' of %s has DuckDB's type %s, which Spark cannot write.",
                field.name(),
                table.name(),
                declared.sql())
            .withHint("Keep this table on DuckDB, or rebuild it on Spark with --full-refresh.")
            .toException();
      }
    }
  }
}
