package dev.weir.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A small result as Java values: Boolean, Long, BigInteger, BigDecimal, Double, String, LocalDate,
 * LocalTime, LocalDateTime, OffsetDateTime, byte[], List and Map. Other types come as text.
 */
public record TypedRows(List<Column> columns, List<List<@Nullable Object>> values) {
  public TypedRows {
    columns = List.copyOf(columns);
    values = List.copyOf(values);
  }
}
