package dev.weir.load.rows;

import dev.weir.engine.Column;
import dev.weir.engine.Session;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a run's deliveries as their source gave them, in a temporary table that lasts as long
 * as the session.
 *
 * <p>Each of the load's columns has a numbered slot, so no name of the user's appears here. A slot
 * has the source's type while all deliveries agree on one, and holds text otherwise.
 */
public final class RawTable {
  public static final String NAME = "temp.main.__weir_raw";
  public static final String TEXT = "VARCHAR";

  /** Identifies a row until the table is next changed. */
  public static final String ROW = "__weir_row";

  /** The number of the row's delivery. A later delivery has a greater one. */
  public static final String DELIVERY = "__weir_delivery";

  /** Why the row is unreadable, or null. */
  public static final String REASON = "__weir_reason";

  /** The row's place in its delivery. Like the record, it may be null until it is asked for. */
  public static final String LINE = "__weir_line";

  public static final String RECORD = "__weir_record";

  /** Orders the versions of a key within a delivery that has an order of its own; else null. */
  public static final String SEQUENCE = "__weir_sequence";

  /** Whether the source says that the row deletes its key. */
  public static final String DELETION = "__weir_deleting";

  /** Words that say where the row is in its source, or null if the line says it. */
  public static final String PLACE = "__weir_place";

  private static final String SLOT = "__weir_slot";

  private final Session session;
  private final Map<Integer, String> types = new TreeMap<>();
  private final Map<Integer, SortedSet<String>> sourceTypes = new HashMap<>();
  private final Map<Map.Entry<Integer, String>, Integer> bringers = new HashMap<>();
  private final List<Map.Entry<Integer, String>> unclaimed = new ArrayList<>();
  private @Nullable Map<Integer, String> defined;

  public RawTable(Session session) {
    this.session = session;
  }

  public static String slot(int number) {
    return SLOT + number;
  }

  /** A condition that is true for the rows of some deliveries, of which there is at least one. */
  public static String among(Collection<Integer> deliveries) {
    return new TreeSet<>(deliveries)
        .stream().map(String::valueOf).collect(Collectors.joining(", ", DELIVERY + " in (", ")"));
  }

  /** Prepares a slot for text whose type is yet to be found. */
  public void expectText(int slot) {
    hold(slot, TEXT);
  }

  /** Prepares a slot for values that have a type in their source. */
  public void expect(int slot, String type) {
    hold(slot, type);
    if (sourceTypes.computeIfAbsent(slot, unused -> new TreeSet<>()).add(type)) {
      unclaimed.add(Map.entry(slot, type));
    }
  }

  /** Prepares a slot for stored values, which say nothing about the source's type. */
  public void accommodate(Column slot) {
    hold(Integer.parseInt(slot.name().substring(SLOT.length())), slot.type());
  }

  private void hold(int slot, String type) {
    types.merge(slot, type, (held, other) -> held.equals(other) ? held : TEXT);
  }

  /** Adds a query's rows. Its columns are named as the slots and the constants here. */
  public void insert(String query) {
    define();
    session.execute("insert into " + NAME + " by name " + query);
    if (!unclaimed.isEmpty()) {
      int last =
          (int) session.number("select arg_max(%s, rowid) from %s".formatted(DELIVERY, NAME));
      unclaimed.forEach(typed -> bringers.put(typed, last));
      unclaimed.clear();
    }
  }

  /** The number of a delivery that gave a slot one of its {@link #sourceTypes}. */
  public int bringer(int slot, String type) {
    return bringers.getOrDefault(Map.entry(slot, type), 0);
  }

  /** The table is made as late as can be, since adding columns one by one takes quadratic time. */
  private void define() {
    StringBuilder sql = new StringBuilder();
    Map<Integer, String> before = defined;
    if (before == null) {
      sql.append(
          "create or replace temp table __weir_raw (%s integer, %s varchar, %s bigint, %s varchar"
              .formatted(DELIVERY, REASON, LINE, RECORD));
      sql.append(
          ", %s bigint, %s boolean default false, %s varchar".formatted(SEQUENCE, DELETION, PLACE));
      types.forEach((slot, type) -> sql.append(", " + slot(slot) + " " + type));
      sql.append(")");
    } else {
      types.forEach(
          (slot, type) -> {
            if (!before.containsKey(slot)) {
              sql.append("alter table %s add column %s %s;".formatted(NAME, slot(slot), type));
            } else if (!type.equals(before.get(slot))) {
              sql.append("alter table %s alter %s type %s;".formatted(NAME, slot(slot), type));
            }
          });
    }
    if (!sql.isEmpty()) {
      session.execute(sql.toString());
      defined = Map.copyOf(types);
    }
  }

  public void delete(String condition) {
    session.execute("delete from " + NAME + " where " + condition);
  }

  /** The type that a slot has here, unless no delivery had its column. */
  public Optional<String> type(int slot) {
    return Optional.ofNullable(types.get(slot));
  }

  /** The types that the slot's values had in their sources. Delimited text gives none. */
  public SortedSet<String> sourceTypes(int slot) {
    return sourceTypes.getOrDefault(slot, new TreeSet<>());
  }

  public boolean hasDeletions() {
    return session.number("select count_if(" + DELETION + ") from (" + query() + ")") > 0;
  }

  public String query() {
    define();
    return "select rowid as " + ROW + ", * from " + NAME;
  }
}
