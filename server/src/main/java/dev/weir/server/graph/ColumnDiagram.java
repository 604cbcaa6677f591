package dev.weir.server.graph;

import dev.weir.cli.view.Words;
import dev.weir.ops.lineage.LineageReport.Input;
import dev.weir.server.catalog.ColumnLinks;
import dev.weir.server.graph.Diagram.Box;
import dev.weir.server.graph.Diagram.Shape;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Follows one column to its origins and to all that is made of it. */
public final class ColumnDiagram {
  private static final int MOST_ON_A_SIDE = 30;

  private final ColumnLinks links;
  private final Sketch sketch = new Sketch();
  private boolean isCut;

  private enum Side {
    UPSTREAM,
    DOWNSTREAM
  }

  private ColumnDiagram(ColumnLinks links) {
    this.links = links;
  }

  public static Diagram of(ColumnLinks links, String table, String column) {
    ColumnDiagram diagram = new ColumnDiagram(links);
    Input focus = new Input(table, column, List.of());
    diagram.sketch.box(name(focus), new Box(Shape.FOCUS, table, column, table, ""));
    diagram.follow(focus, Side.UPSTREAM);
    diagram.follow(focus, Side.DOWNSTREAM);
    if (diagram.isCut) {
      diagram.sketch.note("Up to %d columns on either side are drawn.".formatted(MOST_ON_A_SIDE));
    }
    return diagram.sketch.diagram();
  }

  private void follow(Input focus, Side side) {
    Set<String> seen = new HashSet<>(Set.of(name(focus)));
    Deque<Input> waiting = new ArrayDeque<>(List.of(focus));
    while (!waiting.isEmpty()) {
      Input here = waiting.remove();
      List<Input> neighbours =
          links
              .find(here.table(), here.column())
              .map(found -> side == Side.UPSTREAM ? found.sources() : found.readers())
              .orElse(List.of());
      for (Input next : neighbours) {
        if (seen.size() > MOST_ON_A_SIDE) {
          isCut |= !seen.contains(name(next));
        } else if (seen.add(name(next))) {
          sketch.box(
              name(next), new Box(Shape.TABLE, next.table(), next.column(), next.table(), ""));
          waiting.add(next);
        }
        Input from = side == Side.UPSTREAM ? next : here;
        Input to = side == Side.UPSTREAM ? here : next;
        boolean onlySteers = !next.influences().get(0).isDirect();
        sketch.arrow(name(from), name(to), Words.of(next.influences().get(0)), onlySteers);
      }
    }
  }

  private static String name(Input column) {
    return (column.table() + "." + column.column()).toLowerCase(Locale.ROOT);
  }
}
