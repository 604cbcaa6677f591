package dev.weir.load;

import static dev.weir.load.rows.DeliveredNames.fold;

import dev.weir.base.LoadMarks;
import dev.weir.engine.Column;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.load.rows.RawTable;
import dev.weir.load.typing.RawColumn;
import dev.weir.load.typing.Target;
import dev.weir.load.typing.TypedRows;
import dev.weir.project.loads.Setting;
import dev.weir.write.SchemaChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A load's columns, as its deliveries change them. A column's slot is its place among them. */
final class LoadColumns {
  private final List<Column> stored;
  private final List<Column> bookkeeping;
  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> slots = new HashMap<>();
  private final Map<String, Integer> formerSlots = new HashMap<>();
  private final Set<Integer> optional = new HashSet<>();
  private final Set<Integer> added = new HashSet<>();
  private final ColumnMemory before;

  /**
   * How a delivery's columns differ from the expected ones.
   *
   * @param isTotal whether it has none of them
   */
  record Difference(List<String> added, List<String> missing, boolean isTotal) {
    boolean isEmpty() {
      return added.isEmpty() && missing.isEmpty();
    }
  }

  /**
   * @param table the stored table's columns; none before the first load
   */
  LoadColumns(List<Column> table, ColumnMemory memory) {
    this.stored = table.stream().filter(column -> !isBookkeeping(column.name())).toList();
    this.bookkeeping = table.stream().filter(column -> isBookkeeping(column.name())).toList();
    this.before = memory;
    stored.forEach(column -> add(column.name()));
    for (int slot = 0; slot < names.size(); slot++) {
      if (memory.optional().contains(names.get(slot))) {
        optional.add(slot);
      }
    }
    memory.formerNames().entrySet().stream()
        .filter(former -> has(former.getValue()))
        .forEach(former -> formerSlots.put(former.getKey(), slotOf(former.getValue())));
  }

  static boolean isBookkeeping(String name) {
    return LoadMarks.COLUMNS.contains(fold(name));
  }

  List<String> names() {
    return names;
  }

  /** A column that was added in this run is not yet expected of the other deliveries. */
  Difference compare(List<String> header) {
    List<@Nullable Integer> found = match(header);
    List<String> unknown = new ArrayList<>();
    for (int index = 0; index < header.size(); index++) {
      if (found.get(index) == null && !names.isEmpty()) {
        unknown.add(header.get(index));
      }
    }
    Set<@Nullable Integer> present = new HashSet<>(found);
    List<String> missing = new ArrayList<>();
    for (int slot = 0; slot < names.size(); slot++) {
      if (!present.contains(slot) && !optional.contains(slot) && !added.contains(slot)) {
        missing.add(names.get(slot));
      }
    }
    return new Difference(unknown, missing, unknown.size() == header.size());
  }

  /** Gives the slot of each of a header's names, and a new one to those that have none. */
  List<Integer> admit(List<String> header) {
    boolean first = names.isEmpty();
    List<@Nullable Integer> found = match(header);
    List<Integer> result = new ArrayList<>();
    for (int index = 0; index < header.size(); index++) {
      Integer slot = found.get(index);
      if (slot == null) {
        slot = add(header.get(index));
        if (!first) {
          added.add(slot);
        }
      }
      result.add(slot);
    }
    return result;
  }

  /** Lets deliveries lack some columns from now on. */
  void makeOptional(List<String> columns) {
    columns.forEach(column -> optional.add(slotOf(column)));
  }

  /** Deliveries that still use the old name go on filling the column. */
  void rename(String column, String newName) {
    int slot = slotOf(column);
    slots.remove(fold(column));
    formerSlots.put(fold(column), slot);
    slots.put(fold(newName), slot);
    names.set(slot, newName);
  }

  boolean has(String name) {
    return slots.containsKey(fold(name));
  }

  boolean hasFormerNames() {
    return !formerSlots.isEmpty();
  }

  /** The present name of the column that had a name, unless another has it now. */
  Optional<String> renamed(String name) {
    return Optional.ofNullable(formerSlots.get(fold(name)))
        .filter(slot -> !has(name))
        .map(names::get);
  }

  /** The stored name of a column that a setting names, now or as it once was. */
  String resolve(String name, Setting setting) {
    Optional<String> present = renamed(name);
    if (present.isPresent()) {
      return present.get();
    }
    if (!has(name)) {
      throw DeliveredNames.unknown(name, setting, names).toException();
    }
    return names.get(slotOf(name));
  }

  /** A column as the table had it before this run, by its present name. */
  Optional<Column> stored(String name) {
    return Optional.ofNullable(slots.get(fold(name)))
        .filter(slot -> slot < stored.size())
        .map(stored::get);
  }

  /** The columns, each with the type that is declared for it or else with its stored one. */
  List<RawColumn> withTargets(Map<String, Target> declared, RawTable raw) {
    List<RawColumn> columns = new ArrayList<>();
    for (int slot = 0; slot < names.size(); slot++) {
      Target target = declared.get(names.get(slot));
      if (target == null
          && slot < stored.size()
          && !before.untyped().contains(stored.get(slot).name())) {
        target = Target.inferred(stored.get(slot).type());
      }
      columns.add(
          new RawColumn(names.get(slot), slot, raw.type(slot).orElse(RawTable.TEXT), target));
    }
    return columns;
  }

  /** The columns that the table had before this run, and that some deliveries all have. */
  List<Column> storedIn(List<List<Integer>> deliveries) {
    List<Set<Integer>> sets = deliveries.stream().distinct().map(Set::copyOf).toList();
    return names.stream()
        .limit(stored.size())
        .filter(name -> sets.stream().allMatch(each -> each.contains(slotOf(name))))
        .map(name -> new Column(name, stored.get(slotOf(name)).type()))
        .toList();
  }

  /** What must be done to the stored table before it can take the rows. */
  List<SchemaChange> changesFor(TypedRows rows, List<String> kept) {
    List<SchemaChange> changes = new ArrayList<>();
    for (int slot = 0; slot < names.size(); slot++) {
      Column column = rows.columns().get(slot);
      if (slot >= stored.size()) {
        changes.add(new SchemaChange.Add(column.name(), column.type()));
        continue;
      }
      if (!stored.get(slot).name().equals(column.name())) {
        changes.add(new SchemaChange.Rename(stored.get(slot).name(), column.name()));
      }
      if (!stored.get(slot).type().equals(column.type())) {
        changes.add(new SchemaChange.Retype(column.name(), column.type()));
      }
    }
    for (String name : kept) {
      if (bookkeeping.stream().noneMatch(column -> fold(column.name()).equals(name))) {
        String type = name.equals(LoadMarks.LOADED_AT) ? "TIMESTAMP WITH TIME ZONE" : "VARCHAR";
        changes.add(new SchemaChange.Add(name, type));
      }
    }
    return changes;
  }

  /** The types that a column's source gave it in earlier runs. */
  SortedSet<String> sourceTypes(int slot) {
    return slot < stored.size()
        ? before.sourceTypes().getOrDefault(stored.get(slot).name(), new TreeSet<>())
        : new TreeSet<>();
  }

  /** The columns of those that the load adds that the table has. */
  List<String> bookkeeping() {
    return bookkeeping.stream().map(Column::name).toList();
  }

  ColumnMemory memory(TypedRows rows, RawTable raw, Map<String, String> settings) {
    SortedMap<String, SortedSet<String>> types = new TreeMap<>();
    for (int slot = 0; slot < names.size(); slot++) {
      SortedSet<String> all = new TreeSet<>(sourceTypes(slot));
      all.addAll(raw.sourceTypes(slot));
      if (!all.isEmpty()) {
        types.put(names.get(slot), all);
      }
    }
    SortedSet<String> mayLack =
        optional.stream().map(names::get).collect(Collectors.toCollection(TreeSet::new));
    TreeMap<String, String> formerNames = new TreeMap<>();
    formerSlots.forEach((former, slot) -> formerNames.put(former, names.get(slot)));
    return new ColumnMemory(
        mayLack, new TreeSet<>(rows.untyped()), formerNames, types, settings, before.replays());
  }

  /** A former name counts only where the header does not have the column under its new one. */
  private List<@Nullable Integer> match(List<String> header) {
    List<@Nullable Integer> found = new ArrayList<>();
    header.forEach(name -> found.add(slots.get(fold(name))));
    for (int index = 0; index < header.size(); index++) {
      Integer former = formerSlots.get(fold(header.get(index)));
      if (found.get(index) == null && former != null && !found.contains(former)) {
        found.set(index, former);
      }
    }
    return found;
  }

  private int add(String name) {
    slots.put(fold(name), names.size());
    names.add(name);
    return names.size() - 1;
  }

  int slotOf(String name) {
    return Objects.requireNonNull(slots.get(fold(name)));
  }
}
