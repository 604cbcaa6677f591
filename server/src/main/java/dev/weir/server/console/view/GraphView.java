package dev.weir.server.console.view;

import dev.weir.server.catalog.TableEntry;
import dev.weir.server.graph.Diagram;
import dev.weir.server.graph.Group;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The graph of a project, or a part of it.
 *
 * @param path from the whole project down to the group that is drawn
 * @param focus the table whose surroundings are drawn instead
 * @param tables all that can be gone to
 */
public record GraphView(
    Diagram diagram, List<Group> path, @Nullable TableEntry focus, List<TableEntry> tables) {

  /** Names what is drawn; empty for the whole project. */
  public String part() {
    if (focus != null) {
      return focus.name();
    }
    return path.size() == 1 ? "" : path.get(path.size() - 1).label();
  }
}
