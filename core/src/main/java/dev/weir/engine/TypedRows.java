package dev.weir.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A small result as Java values: Boolean, Long, BigInteger, BigDecimal, Double, String, LocalDate,
 * LocalTime, LocalDateTime, OffsetDateTime, byte[], List and Map. Other types come as text.
 */
public record TypedRows(List<Column> columns, List<List<@Nullable Object>> values) {
  /** The result of a statement that has none. */
  public static final TypedRows NONE = new TypedRows(List.of(), List.of());

  private static final List<Column> COUNT = List.of(new Column("Count", "BIGINT"));

  public TypedRows {
    columns = List.copyOf(columns);
    values = List.copyOf(values);
  }

  /** The result of a statement that changed so many rows. */
  public static TypedRows count(long rows) {
    return new TypedRows(COUNT, List.of(List.<@Nullable Object>of(rows)));
  }

  /** How many rows a change affected, if this is its result: its count, or what it returned. */
  public long affected() {
    return columns.equals(COUNT) && values.size() == 1 && values.get(0).get(0) instanceof Long rows
        ? rows
        : values.size();
  }
}
