package dev.weir.load;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a load remembers about its columns and rows, besides the table's schema.
 *
 * @param optional those that a delivery may lack
 * @param untyped those that have had no value yet, so that the first values will fix their type
 * @param formerNames for each name that a column once had, its name now
 * @param sourceTypes for each column, the types that its source has given it and that were let in
 * @param settings by key, the texts of the settings whose change concerns the stored rows
 * @param replays the deliveries of which rows were stored by a later run
 */
record ColumnMemory(
    SortedSet<String> optional,
    SortedSet<String> untyped,
    SortedMap<String, String> formerNames,
    SortedMap<String, SortedSet<String>> sourceTypes,
    Map<String, String> settings,
    List<Replayed> replays) {

  /** Rows of a file that came at one time have this other one as their {@code _loaded_at}. */
  record Replayed(String sourceFile, Instant receivedAt, Instant loadedAt) {}

  static ColumnMemory empty() {
    return new ColumnMemory(
        new TreeSet<>(), new TreeSet<>(), new TreeMap<>(), new TreeMap<>(), Map.of(), List.of());
  }

  ColumnMemory withReplays(List<Replayed> all) {
    return new ColumnMemory(optional, untyped, formerNames, sourceTypes, settings, all);
  }
}
