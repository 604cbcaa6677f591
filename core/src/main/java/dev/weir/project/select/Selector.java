package dev.weir.project.select;

import dev.weir.base.Event;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import java.util.List;
import java.util.Set;

/**
 * dbt's node selection. Spaces within an argument, and further arguments, make a union; commas make
 * an intersection.
 *
 * @param select the arguments of {@code --select}; with none, every node is selected
 */
public record Selector(List<String> select, List<String> exclude, IndirectSelection indirect) {
  /**
   * The selected nodes of every type, parents first. As in dbt, a criterion that matches nothing is
   * a warning.
   */
  public List<Node> apply(Manifest manifest, Event.Listener listener) {
    throw new UnsupportedOperationException();
  }

  /** The tests that come along with the nodes of these ids. */
  public static List<DataTest> testsOf(
      Manifest manifest, Set<String> ids, IndirectSelection indirect) {
    throw new UnsupportedOperationException();
  }
}
