package dev.weir.load;

import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a load remembers about its columns, besides the table's schema.
 *
 * @param optional those that a delivery may lack
 * @param untyped those that have had no value yet, so that the first values will fix their type
 * @param formerNames for each name that a column once had, its name now
 * @param key that under which the stored rows are known to be distinct
 */
record ColumnMemory(
    SortedSet<String> optional,
    SortedSet<String> untyped,
    SortedMap<String, String> formerNames,
    List<String> key) {
  static ColumnMemory empty() {
    return new ColumnMemory(new TreeSet<>(), new TreeSet<>(), new TreeMap<>(), List.of());
  }
}
