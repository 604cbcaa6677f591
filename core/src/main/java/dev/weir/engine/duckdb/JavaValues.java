package dev.weir.engine.duckdb;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.types.DuckType;
import dev.weir.engine.types.DuckType.Leaf;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a result as Java values. They travel as text, since the driver's own conversions depend on
 * the JVM's time zone and fail on values such as infinity.
 */
final class JavaValues {
  private final List<Column> columns;
  private final List<DuckType> types;

  JavaValues(List<Column> columns) {
    this.columns = columns;
    this.types = columns.stream().map(column -> DuckType.parse(column.type())).toList();
  }

  List<Column> columns() {
    return columns;
  }

  /** The query whose rows {@link #read} takes. */
  String select(String query) {
    List<String> values = new ArrayList<>();
    for (int index = 0; index < types.size(); index++) {
      DuckType type = types.get(index);
      DuckType carried = type.withLeaves(leaf -> leaf.sql().equals("BLOB") ? leaf : Leaf.VARCHAR);
      values.add(Casts.plain(Sql.identifier(columns.get(index).name()), type, carried));
    }
    return "select " + String.join(", ", values) + " from " + Sql.enclosed(query);
  }

  List<@Nullable Object> read(ResultSet row) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>();
    for (DuckType type : types) {
      values.add(value(row.getObject(values.size() + 1), type));
    }
    return values;
  }

  /** A floating-point number from DuckDB's text. */
  static double floating(String text) {
    return switch (text) {
      case "inf" -> Double.POSITIVE_INFINITY;
      case "-inf" -> Double.NEGATIVE_INFINITY;
      case "nan", "-nan" -> Double.NaN;
      default -> Double.parseDouble(text);
    };
  }

  private static @Nullable Object value(@Nullable Object carried, DuckType type)
      throws SQLException {
    if (carried == null) {
      return null;
    }
    if (type instanceof DuckType.ListOf list) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (Object element : (Object[]) ((Array) carried).getArray()) {
        elements.add(value(element, list.element()));
      }
      return elements;
    }
    if (type instanceof Leaf leaf) {
      return carried instanceof Blob blob
          ? blob.getBytes(1, (int) blob.length())
          : scalar((String) carried, leaf);
    }
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    if (type instanceof DuckType.MapOf map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) carried).entrySet()) {
        entries.put(value(entry.getKey(), map.key()), value(entry.getValue(), map.value()));
      }
    } else {
      Object[] attributes = ((Struct) carried).getAttributes();
      for (DuckType.Field field : ((DuckType.StructOf) type).fields()) {
        entries.put(field.name(), value(attributes[entries.size()], field.type()));
      }
    }
    return entries;
  }

  private static Object scalar(String text, Leaf type) {
    if (type.isWhole()) {
      BigInteger number = new BigInteger(text);
      return number.bitLength() < Long.SIZE ? (Object) number.longValue() : number;
    }
    Optional<?> value =
        switch (type.family()) {
          case "BOOLEAN" -> Optional.of(text.equals("true"));
          case "FLOAT", "DOUBLE" -> Optional.of(floating(text));
          case "DECIMAL" -> Optional.of(new BigDecimal(text));
          case "DATE" -> TimeTexts.date(text);
          case "TIME", "TIME_NS" -> TimeTexts.time(text);
          case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" ->
              TimeTexts.timestamp(text);
          case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS" -> TimeTexts.timestampWithZone(text);
          default -> Optional.empty();
        };
    return value.isPresent() ? value.get() : text;
  }
}
