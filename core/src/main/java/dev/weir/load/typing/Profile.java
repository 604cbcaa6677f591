package dev.weir.load.typing;

import static dev.weir.load.rows.RawTable.DELIVERY;

import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The shapes that occur in each column of each delivery. */
final class Profile {
  private final Session session;
  private final Conventions conventions;
  private final String rows;
  private final Map<Integer, SortedMap<Integer, Set<Shape>>> bySlot = new HashMap<>();

  private record Cell(int slot, int delivery, Set<Shape> shapes) {}

  Profile(Session session, Conventions conventions, String rows) {
    this.session = session;
    this.conventions = conventions;
    this.rows = rows;
  }

  /** Looks at every value of some columns. They are stacked, so each pattern is compiled once. */
  void measure(List<RawColumn> columns) {
    if (columns.isEmpty()) {
      return;
    }
    LoadDialect sql = session.loadDialect();
    Map<String, String> texts = new LinkedHashMap<>();
    columns.forEach(column -> texts.put(String.valueOf(column.slot()), column.text(sql)));
    String stacked = Stacking.of(sql, List.of(DELIVERY), texts, rows);
    String trimmed = Patterns.trimmed(sql, "text");
    String formatted = conventions.formatted(sql, trimmed);
    // A date format of digits alone must not turn a column of numbers into dates.
    String value =
        formatted.equals(trimmed)
            ? trimmed
            : "case when %s then %s else %s end"
                .formatted(sql.matchesWhole(trimmed, "\\d+"), trimmed, formatted);
    String query =
        """
        select name::integer, %1$s, bit_or(%2$s)
        from (select name, %1$s, %3$s as value from (select distinct * from (%4$s)))
        group by all"""
            .formatted(DELIVERY, Shape.bits(sql, "value"), value, stacked);
    for (Cell cell :
        session.list(
            query,
            row -> new Cell((int) row.number(0), (int) row.number(1), Shape.of(row.number(2))))) {
      bySlot
          .computeIfAbsent(cell.slot(), unused -> new TreeMap<>())
          .put(cell.delivery(), cell.shapes());
    }
  }

  /** A column's shapes in each delivery in which it has a value. */
  SortedMap<Integer, Set<Shape>> byDelivery(RawColumn column) {
    return bySlot.getOrDefault(column.slot(), new TreeMap<>());
  }

  Set<Shape> of(RawColumn column) {
    Set<Shape> all = EnumSet.noneOf(Shape.class);
    byDelivery(column).values().forEach(all::addAll);
    return all;
  }

  /** For each delivery, the shapes of some columns together. */
  Map<Integer, Set<Shape>> together(List<RawColumn> columns) {
    Map<Integer, Set<Shape>> all = new HashMap<>();
    for (RawColumn column : columns) {
      byDelivery(column)
          .forEach(
              (delivery, shapes) ->
                  all.computeIfAbsent(delivery, unused -> EnumSet.noneOf(Shape.class))
                      .addAll(shapes));
    }
    return all;
  }
}
