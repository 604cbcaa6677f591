package dev.weir.connectors.spark;

import dev.weir.engine.Row;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** A row that the cluster has sent. */
record SparkRow(org.apache.spark.sql.Row row) implements Row {
  @Override
  public @Nullable String textOrNull(int column) {
    Object value = plain(row.get(column));
    return value instanceof BigDecimal exact
        ? exact.toPlainString()
        : Objects.toString(value, null);
  }

  @Override
  public String text(int column) {
    return Objects.requireNonNull(textOrNull(column));
  }

  @Override
  public long number(int column) {
    return row.isNullAt(column) ? 0 : ((Number) row.get(column)).longValue();
  }

  @Override
  public boolean flag(int column) {
    return !row.isNullAt(column) && row.getBoolean(column);
  }

  /** The values in the classes that {@link TypedRows} names. */
  List<@Nullable Object> values() {
    List<@Nullable Object> values = new ArrayList<>();
    for (int column = 0; column < row.length(); column++) {
      values.add(plain(row.get(column)));
    }
    return values;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Byte || value instanceof Short || value instanceof Integer) {
      return ((Number) value).longValue();
    }
    if (value instanceof Float single) {
      return Double.valueOf(single.toString());
    }
    if (value instanceof Date date) {
      return date.toLocalDate();
    }
    if (value instanceof Timestamp moment) {
      return moment.toInstant().atOffset(ZoneOffset.UTC);
    }
    if (value instanceof scala.collection.Seq<?> list) {
      return CollectionConverters.asJava(list).stream().map(SparkRow::plain).toList();
    }
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    if (value instanceof scala.collection.Map<?, ?> map) {
      CollectionConverters.asJava(map)
          .forEach((key, entry) -> entries.put(plain(key), plain(entry)));
      return entries;
    }
    if (value instanceof org.apache.spark.sql.Row struct) {
      for (String field : struct.schema().fieldNames()) {
        entries.put(field, plain(struct.getAs(field)));
      }
      return entries;
    }
    return value;
  }
}
