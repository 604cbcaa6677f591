package dev.weir.server.graph;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.cli.view.Words;
import dev.weir.server.catalog.Catalog;
import dev.weir.server.catalog.TableEntry;
import dev.weir.server.graph.Diagram.Box;
import dev.weir.server.graph.Diagram.Shape;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The diagrams of a project: the whole of it, one group, or the surroundings of one table. */
public final class Diagrams {
  /** The most on either side of a table. */
  private static final int MOST_NEIGHBOURS = 25;

  /** The states that a group takes from any of its tables, the most pressing first. */
  private static final List<String> PRESSING = List.of("failed", "held", "running", "stale");

  private final Catalog catalog;
  private final Function<TableEntry, String> states;

  /** {@code states} gives each table's state as a word, or an empty text. */
  public Diagrams(Catalog catalog, Function<TableEntry, String> states) {
    this.catalog = catalog;
    this.states = states;
  }

  /** Empty if the project is small enough to be drawn table by table. */
  public List<Group> groups() {
    return catalog.entries().size() <= Group.MOST_TABLES ? List.of() : Group.of(catalog.entries());
  }

  public Group group(String key) {
    return groups().stream()
        .filter(group -> group.key().equals(key))
        .findFirst()
        .orElseThrow(
            () ->
                Problem.of(ErrorCode.NODE_NOT_FOUND, "The graph has no such group of tables.")
                    .withHint("The project may have changed. Open the whole graph again.")
                    .toException());
  }

  public Diagram whole() {
    Sketch sketch = new Sketch();
    List<Group> groups = groups();
    if (groups.isEmpty()) {
      return tables(sketch, catalog.entries());
    }
    groups.forEach(group -> sketch.box(group.key(), box(group)));
    Function<TableEntry, Group> home = homes(groups);
    for (TableEntry table : catalog.entries()) {
      catalog
          .parents(table)
          .forEach(parent -> sketch.arrow(home.apply(parent).key(), home.apply(table).key()));
    }
    sketch.note(
        "%s are folded by folder. Open one to see its tables."
            .formatted(Words.count(catalog.entries().size(), "table")));
    return sketch.diagram();
  }

  /** A group's tables, between the groups that they read and those that read them. */
  public Diagram inside(Group group) {
    Sketch sketch = new Sketch();
    group.tables().forEach(table -> sketch.box(table.key(), box(table, Shape.TABLE)));
    group.tables().forEach(table -> arrowsInto(table, sketch));
    Function<TableEntry, Group> home = homes(groups());
    for (TableEntry table : group.tables()) {
      for (Group above : others(catalog.parents(table), home, group)) {
        sketch.box("above " + above.key(), box(above));
        sketch.arrow("above " + above.key(), table.key());
      }
      for (Group below : others(catalog.children(table), home, group)) {
        sketch.box("below " + below.key(), box(below));
        sketch.arrow(table.key(), "below " + below.key());
      }
    }
    return sketch.diagram();
  }

  /** The nearest tables upstream and downstream of one. */
  public Diagram around(TableEntry focus) {
    Sketch sketch = new Sketch();
    sketch.box(focus.key(), box(focus, Shape.FOCUS));
    List<TableEntry> above = nearest(List.of(focus), catalog::parents, MOST_NEIGHBOURS + 1);
    List<TableEntry> below = nearest(List.of(focus), catalog::children, MOST_NEIGHBOURS + 1);
    if (Math.max(above.size(), below.size()) > MOST_NEIGHBOURS) {
      sketch.note(
          "Up to %d tables on either side are drawn, the nearest first. Open one to go further."
              .formatted(MOST_NEIGHBOURS));
    }
    return tables(
        sketch,
        Stream.concat(
                Stream.of(focus),
                Stream.of(above, below).flatMap(side -> side.stream().limit(MOST_NEIGHBOURS)))
            .toList());
  }

  /** The first so many tables that steps in one direction reach, without those they start from. */
  static List<TableEntry> nearest(
      Collection<TableEntry> start, Function<TableEntry, List<TableEntry>> step, int limit) {
    Map<String, TableEntry> seen = new LinkedHashMap<>();
    start.forEach(table -> seen.put(table.key(), table));
    Deque<TableEntry> waiting = new ArrayDeque<>(start);
    while (!waiting.isEmpty() && seen.size() < start.size() + limit) {
      for (TableEntry next : step.apply(waiting.remove())) {
        if (seen.putIfAbsent(next.key(), next) == null) {
          waiting.add(next);
        }
      }
    }
    return seen.values().stream().skip(start.size()).limit(limit).toList();
  }

  private Diagram tables(Sketch sketch, List<TableEntry> tables) {
    tables.forEach(table -> sketch.box(table.key(), box(table, Shape.TABLE)));
    tables.forEach(table -> arrowsInto(table, sketch));
    return sketch.diagram();
  }

  private void arrowsInto(TableEntry table, Sketch sketch) {
    catalog.parents(table).forEach(parent -> sketch.arrow(parent.key(), table.key()));
  }

  private static List<Group> others(
      List<TableEntry> tables, Function<TableEntry, Group> home, Group own) {
    Map<String, Group> found = new LinkedHashMap<>();
    tables.stream().map(home).forEach(group -> found.put(group.key(), group));
    found.remove(own.key());
    return List.copyOf(found.values());
  }

  private static Function<TableEntry, Group> homes(List<Group> groups) {
    Map<String, Group> homes = new HashMap<>();
    groups.forEach(group -> group.tables().forEach(table -> homes.put(table.key(), group)));
    return table -> Objects.requireNonNull(homes.get(table.key()));
  }

  private Box box(TableEntry table, Shape shape) {
    Long rows = table.rows();
    String detail = table.kind() + (rows == null ? "" : " · " + Sketch.rows(rows));
    return new Box(shape, table.key(), table.name(), detail, states.apply(table));
  }

  private Box box(Group group) {
    List<String> own = group.tables().stream().map(states).toList();
    String state = PRESSING.stream().filter(own::contains).findFirst().orElse("");
    String detail = Words.count(own.size(), "table");
    return new Box(Shape.GROUP, group.key(), group.label(), detail, state);
  }
}
