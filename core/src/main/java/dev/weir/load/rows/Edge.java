package dev.weir.load.rows;

import java.util.SortedMap;

/**
 * The first row of a delimited delivery, or one of its last. It is known by its values, since the
 * raw table does not keep the order of its rows.
 *
 * @param values by slot, those that are not blank
 * @param firstSlot that of the delivery's first column
 */
public record Edge(
    int delivery, boolean isFirst, SortedMap<Integer, String> values, int firstSlot) {
  public boolean beginsBlank() {
    return !values.containsKey(firstSlot);
  }
}
