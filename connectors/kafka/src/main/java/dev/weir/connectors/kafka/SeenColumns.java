package dev.weir.connectors.kafka;

import dev.weir.base.Json;
import dev.weir.connectors.kafka.Position.Presence;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.load.source.FeedContext;
import dev.weir.load.source.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Tells a column that has gone missing from one that a batch merely happens not to have: producers
 * leave nulls out, and deletions bring only keys.
 */
final class SeenColumns {
  private final SortedMap<String, Presence> earlier;
  private final SortedMap<String, Presence> all;
  private boolean hasRows;

  SeenColumns(SortedMap<String, Presence> earlier) {
    this.earlier = earlier;
    this.all = new TreeMap<>(earlier);
  }

  /** Notes the columns of some rows, and the names of those that not every row has. */
  void add(List<Field> fields, Set<String> sparse) {
    if (fields.isEmpty()) {
      return;
    }
    Set<String> names = names(fields);
    Presence fresh = all.isEmpty() ? Presence.ALWAYS : Presence.SOMETIMES;
    hasRows = true;
    all.replaceAll((name, presence) -> names.contains(name) ? presence : Presence.SOMETIMES);
    names.forEach(name -> all.putIfAbsent(name, fresh));
    sparse.forEach(name -> all.put(DeliveredNames.fold(name), Presence.SOMETIMES));
  }

  SortedMap<String, Presence> all() {
    return all;
  }

  /** Nulls for the stored columns that a batch lacks, where that is no surprise. */
  List<Field> absentFrom(List<Field> fields, FeedContext context) {
    Set<String> present = names(fields);
    // A column that was published and is not stored has been renamed since.
    Set<String> published =
        context
            .storedPosition()
            .filter(Position::isOne)
            .map(text -> Json.read(text, Position.class).columns().keySet())
            .orElse(Set.of());
    return earlier.entrySet().stream()
        .filter(column -> !hasRows || column.getValue() == Presence.SOMETIMES)
        .map(Map.Entry::getKey)
        .filter(name -> !present.contains(name))
        .filter(name -> context.storedType(name).isPresent() || !published.contains(name))
        .map(name -> Field.inferred(name, "null::varchar"))
        .toList();
  }

  private static Set<String> names(List<Field> fields) {
    return fields.stream()
        .map(field -> DeliveredNames.fold(field.name()))
        .collect(Collectors.toSet());
  }
}
