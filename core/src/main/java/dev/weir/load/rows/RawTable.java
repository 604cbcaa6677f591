package dev.weir.load.rows;

import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.engine.Storage.RowOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a run's deliveries as their source gave them, in a temporary relation that lasts as
 * long as the session. Up to a few megabytes are in memory and the rest on a {@link Shelf}. On a
 * distributed engine they are {@link ClusterParts}, which cannot be deleted or updated.
 *
 * <p>Each of the load's columns has a numbered slot, so no name of the user's appears here. A slot
 * has the source's type while all deliveries agree on one, and holds text otherwise.
 */
public final class RawTable {
  /**
   * A view of all the rows, with {@link #ROW}, {@link #HASH} and the columns of each {@link
   * Packing}.
   */
  public static final String NAME = "__weir_raw";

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

  /** A hash of the row's slots. */
  public static final String HASH = "__weir_hash";

  private static final String TABLE = "temp.main.__weir_raw_held";
  private static final long HELD_BYTES = 16L << 20;

  /** Each part on the shelf costs every query a little, so fewer rows gather in memory first. */
  private static final long LEAST_PART_BYTES = 8L << 20;

  private static final String SLOT = "__weir_slot";

  private final Session session;
  private final Session embedded;
  private final Map<Integer, String> types = new TreeMap<>();
  private final Map<Integer, SortedSet<String>> sourceTypes = new HashMap<>();
  private final Map<Map.Entry<Integer, String>, Integer> bringers = new HashMap<>();
  private final List<Map.Entry<Integer, String>> unclaimed = new ArrayList<>();
  private @Nullable Map<Integer, String> defined;
  private final Shelf shelf;
  private final DerivedRows derived;
  private final @Nullable ClusterParts cluster;
  private long bytesGiven;
  private long bytesHeld;

  /** For the embedded engine. */
  public RawTable(Session session) {
    this(session, session);
  }

  public RawTable(Session session, Session embedded) {
    this.session = session;
    this.embedded = embedded;
    this.shelf = new Shelf(session);
    this.derived = new DerivedRows(session);
    this.cluster = session.dialect().isDistributed() ? new ClusterParts(session) : null;
  }

  /** A session of the embedded engine, which settles all questions about types. */
  public Session embedded() {
    return embedded;
  }

  public LoadDialect sql() {
    return session.loadDialect();
  }

  public static String slot(int number) {
    return SLOT + number;
  }

  /** A condition that is true for the rows of some deliveries, of which there is at least one. */
  public static String among(Collection<Integer> deliveries) {
    return new TreeSet<>(deliveries)
        .stream().map(String::valueOf).collect(Collectors.joining(", ", DELIVERY + " in (", ")"));
  }

  /** Says that the {@link #HASH} of many rows will be asked for, so it is best worked out early. */
  public void expectHashing() {
    shelf.keepHashes();
  }

  public boolean expectsHashing() {
    return shelf.keepsHashes();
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
    insert(query, 0);
  }

  /**
   * The same for rows that may be many.
   *
   * @param bytes about how much they are as text
   */
  public void insert(String query, long bytes) {
    insert(query, bytes, RowOrder.PREFERRED);
  }

  /** The same for rows whose place is not told by their order. */
  public void insertInAnyOrder(String query, long bytes) {
    insert(query, bytes, RowOrder.IRRELEVANT);
  }

  /**
   * Adds rows that a cluster has set aside, without copying them.
   *
   * @param query has {@link #ROW} as well, and is cheap. It may have the {@link #HASH} of its own
   *     slots.
   * @param delivery one of those whose rows it gives
   */
  public void attach(String query, int delivery) {
    Objects.requireNonNull(cluster).add(query);
    defined = null;
    claim(delivery);
  }

  private void claim(int delivery) {
    unclaimed.forEach(typed -> bringers.put(typed, delivery));
    unclaimed.clear();
  }

  private void insert(String query, long bytes, RowOrder order) {
    if (cluster != null) {
      cluster.keep(query);
      defined = null;
      return;
    }
    define();
    derived.outdate();
    bytesGiven += bytes;
    boolean shelved =
        bytes >= LEAST_PART_BYTES
            && bytesGiven > HELD_BYTES
            && shelf.take(query, columns(), untyped(), order);
    session.execute(shelved ? view() : "insert into " + TABLE + " by name " + query);
    bytesHeld += shelved ? 0 : bytes;
    if (!unclaimed.isEmpty()) {
      String rows = shelved ? NAME : "(" + held() + ")";
      int last =
          (int) session.number("select arg_max(%s, %s) from %s".formatted(DELIVERY, ROW, rows));
      claim(last);
    }
    if (bytesHeld > HELD_BYTES
        && shelf.take("from " + TABLE, columns(), untyped(), RowOrder.PREFERRED)) {
      bytesHeld = 0;
      defined = null;
      define();
    }
  }

  /**
   * Runs a step for each of some batches. Each step adds rows, and reads and deletes only those: it
   * need not see the earlier steps' rows, since opening them for each would take quadratic time.
   */
  public <T> void fillApart(List<T> batches, Consumer<T> step) {
    for (T batch : batches) {
      shelf.hideAll();
      step.accept(batch);
    }
    if (shelf.showAll()) {
      session.execute(view());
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
    if (cluster != null) {
      if (!types.equals(before)) {
        session.view(NAME, cluster.query(columns()));
      }
      defined = Map.copyOf(types);
    } else if (before == null) {
      StringJoiner list = new StringJoiner(", ", "(", ");");
      columns()
          .types()
          .forEach(
              (column, type) ->
                  list.add(
                      column + " " + type + (column.equals(DELETION) ? " default false" : "")));
      sql.append("create or replace temp table __weir_raw_held ").append(list);
    } else {
      types.forEach(
          (slot, type) -> {
            if (!before.containsKey(slot)) {
              sql.append("alter table %s add column %s %s;".formatted(TABLE, slot(slot), type));
            } else if (!type.equals(before.get(slot))) {
              sql.append("alter table %s alter %s type %s;".formatted(TABLE, slot(slot), type));
            }
          });
    }
    if (!sql.isEmpty()) {
      session.execute(sql + view());
      defined = Map.copyOf(types);
    }
  }

  private List<Integer> untyped() {
    return types.keySet().stream()
        .filter(slot -> TEXT.equals(types.get(slot)) && !sourceTypes.containsKey(slot))
        .toList();
  }

  private RawColumns columns() {
    return new RawColumns(new TreeMap<>(types));
  }

  private String held() {
    return "select rowid as %s, %s from %s".formatted(ROW, columns().names(), TABLE);
  }

  private String view() {
    List<String> queries = new ArrayList<>(List.of(shelf.alike(held(), columns())));
    queries.addAll(shelf.queries(columns()));
    return "create or replace temp view __weir_raw as " + String.join(" union all ", queries);
  }

  public void delete(String condition) {
    define();
    derived.outdate();
    shelf.delete(condition);
    session.execute("delete from " + TABLE + " where " + condition + ";" + view());
  }

  /**
   * The name of a table in which the rows that meet a condition can be updated. Their {@code rowid}
   * is their {@link #ROW}, and follows the order in which they came.
   */
  public String updatable(String condition) {
    define();
    derived.giveUp();
    if (!shelf.isEmpty()) {
      for (String part : shelf.queries(columns())) {
        session.execute(
            "insert into %s by name select %s from (%s) where %s"
                .formatted(TABLE, columns().names(), part, condition));
      }
      shelf.delete(condition);
      session.execute(view());
    }
    return TABLE;
  }

  /**
   * A query with the rows of a costly one over this table, which it does not work out again until
   * the table changes. There is one at a time.
   *
   * @param columns those of its own that it adds to the bookkeeping
   */
  public String derive(String query, List<Column> columns) {
    if (cluster != null) {
      return "select * from " + session.setAside(query, RowOrder.IRRELEVANT);
    }
    return !shelf.isEmpty() && columns.stream().map(Column::type).allMatch(Shelf::isKept)
        ? derived.onDisk(query)
        : derived.inMemory(query);
  }

  /** The type that a slot has here, unless no delivery had its column. */
  public Optional<String> type(int slot) {
    return Optional.ofNullable(types.get(slot));
  }

  /** How a slot's texts are kept on disk, if that is as values. It never changes once it is set. */
  public Optional<Packing> packing(int slot) {
    return shelf.packing(slot);
  }

  /** The types that the slot's values had in their sources. Delimited text gives none. */
  public SortedSet<String> sourceTypes(int slot) {
    return sourceTypes.getOrDefault(slot, new TreeSet<>());
  }

  /** Only feeds have them, and those are not read on a cluster. */
  public boolean hasDeletions() {
    return cluster == null
        && session.number("select count_if(" + DELETION + ") from (" + query() + ")") > 0;
  }

  public String query() {
    define();
    return "select * from " + NAME;
  }
}
