package dev.weir.load.rows;

import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;

/**
 * The columns that the raw table has at one time.
 *
 * @param slots the type of each, by its number
 */
record RawColumns(SortedMap<Integer, String> slots) {
  /** By name, the bookkeeping first. */
  Map<String, String> types() {
    Map<String, String> types = new LinkedHashMap<>();
    types.put(RawTable.DELIVERY, "INTEGER");
    types.put(RawTable.REASON, RawTable.TEXT);
    types.put(RawTable.LINE, "BIGINT");
    types.put(RawTable.RECORD, RawTable.TEXT);
    types.put(RawTable.SEQUENCE, "BIGINT");
    types.put(RawTable.DELETION, "BOOLEAN");
    types.put(RawTable.PLACE, RawTable.TEXT);
    slots.forEach((slot, type) -> types.put(RawTable.slot(slot), type));
    return types;
  }

  String names() {
    return String.join(", ", types().keySet());
  }

  /** A select list of them all, in their types, over rows that have some of them. */
  String from(Set<String> present) {
    StringJoiner list = new StringJoiner(", ");
    types()
        .forEach(
            (column, type) -> {
              String absent = column.equals(RawTable.DELETION) ? "false" : "null";
              list.add(
                  "cast(%s as %s) as %s"
                      .formatted(present.contains(column) ? column : absent, type, column));
            });
    return list.toString();
  }

  /** An expression for {@link RawTable#HASH}. The guards' stored history holds such hashes. */
  String hash(LoadDialect sql) {
    return sql.rowHash(
        slots.entrySet().stream()
            .map(slot -> new Column(RawTable.slot(slot.getKey()), slot.getValue()))
            .toList());
  }
}
