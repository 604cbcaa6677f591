package dev.weir.write;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows for a {@link KeyedTable}. Under {@code scd: 1} there is one for each key. Otherwise there is
 * one for each key and order, besides a deletion, or with no order one for each key and arrival.
 *
 * @param deletedWhen a condition in brackets
 * @param uncompared columns that do not count when deciding that a row is unchanged
 */
public record KeyedRows(String query, @Nullable String deletedWhen, List<String> uncompared) {
  /** A column that is greater for a row that came later. It is needed unless {@code scd} is 1. */
  public static final String ARRIVAL = "__weir_arrival";
}
