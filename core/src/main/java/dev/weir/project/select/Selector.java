package dev.weir.project.select;

import dev.weir.base.Event;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.SqlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * dbt's node selection. Spaces within an argument, and further arguments, make a union; commas make
 * an intersection.
 *
 * @param select the arguments of {@code --select}; with none, every node is selected
 */
public record Selector(List<String> select, List<String> exclude, IndirectSelection indirect) {
  public Selector {
    select = List.copyOf(select);
    exclude = List.copyOf(exclude);
  }

  /**
   * The selected nodes of every type, parents first. As in dbt, a criterion that matches nothing is
   * a warning, and an empty file is never selected.
   */
  public List<Node> apply(Manifest manifest, Event.Listener listener) {
    Set<String> included = union(select, manifest, indirect, listener);
    Set<String> excluded = union(exclude, manifest, indirect, listener);
    return manifest.nodes().stream()
        .filter(node -> select.isEmpty() || included.contains(node.id()))
        .filter(node -> !excluded.contains(node.id()))
        .filter(node -> !(node instanceof SqlNode query && query.code().raw().isBlank()))
        .toList();
  }

  /** The tests that come along with the nodes of these ids. */
  public static List<DataTest> testsOf(
      Manifest manifest, Set<String> ids, IndirectSelection indirect) {
    Set<String> selected = Selection.of(manifest, ids, indirect).selected();
    return manifest.nodes(DataTest.class).stream()
        .filter(test -> selected.contains(test.id()))
        .toList();
  }

  private static Set<String> union(
      List<String> arguments, Manifest manifest, IndirectSelection mode, Event.Listener listener) {
    List<Selection> members = new ArrayList<>();
    for (String member : String.join(" ", arguments).split("\\s+", -1)) {
      List<Selection> parts = new ArrayList<>();
      for (String part : member.split(",", -1)) {
        if (!part.isEmpty()) {
          parts.add(Selection.of(manifest, Criterion.parse(part).find(manifest, listener), mode));
        }
      }
      if (!parts.isEmpty()) {
        members.add(Selection.combine(parts, Set::retainAll, manifest, mode));
      }
    }
    return members.isEmpty()
        ? Set.of()
        : Selection.combine(members, Set::addAll, manifest, mode).selected();
  }
}
