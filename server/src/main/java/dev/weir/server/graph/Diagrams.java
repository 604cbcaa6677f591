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
import org.jspecify.annotations.Nullable;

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

  /** The group of the whole project. */
  public Group project() {
    return Group.of(catalog.entries());
  }

  /** The groups from the whole project down to the one with a key. */
  public static List<Group> path(Group project, String key) {
    List<Group> path = project.pathTo(key);
    if (path.isEmpty()) {
      throw Problem.of(ErrorCode.NODE_NOT_FOUND, "The graph has no such group of tables.")
          .withHint("The project may have changed. Open the whole graph again.")
          .toException();
    }
    return path;
  }

  /**
   * The parts or the tables of a path's last group, between what they read and what reads them.
   * Each of those is drawn as the largest group that lies off the path.
   */
  public Diagram inside(List<Group> path) {
    Group group = path.get(path.size() - 1);
    Map<String, Group> homes = new HashMap<>();
    for (Group level : path) {
      level.parts().forEach(part -> part.tables().forEach(table -> homes.put(table.key(), part)));
    }
    Sketch sketch = new Sketch();
    Map<String, String> own = new HashMap<>();
    for (Group part : group.parts()) {
      sketch.box(part.key(), box(part));
      part.tables().forEach(table -> own.put(table.key(), part.key()));
    }
    for (TableEntry table : group.tables()) {
      if (own.putIfAbsent(table.key(), table.key()) == null) {
        sketch.box(table.key(), box(table, Shape.TABLE));
      }
    }
    for (TableEntry table : group.tables()) {
      String here = Objects.requireNonNull(own.get(table.key()));
      for (TableEntry parent : catalog.parents(table)) {
        String inside = own.get(parent.key());
        sketch.arrow(
            inside != null ? inside : neighbour("above ", homes.get(parent.key()), sketch), here);
      }
      for (TableEntry child : catalog.children(table)) {
        if (!own.containsKey(child.key())) {
          sketch.arrow(here, neighbour("below ", homes.get(child.key()), sketch));
        }
      }
    }
    if (!group.parts().isEmpty()) {
      sketch.note(
          "%s tables are folded into groups. Open one to see inside it."
              .formatted(Sketch.number(group.tables().size())));
    }
    return sketch.diagram();
  }

  /** A group has a box on each side that it is on, so that no arrow runs backwards to it. */
  private String neighbour(String side, @Nullable Group group, Sketch sketch) {
    String name = side + Objects.requireNonNull(group).key();
    if (!sketch.has(name)) {
      sketch.box(name, box(group));
    }
    return name;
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
    for (TableEntry table : tables) {
      catalog.parents(table).forEach(parent -> sketch.arrow(parent.key(), table.key()));
    }
    return sketch.diagram();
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
