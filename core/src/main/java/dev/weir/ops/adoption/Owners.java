package dev.weir.ops.adoption;

import dev.weir.base.RelationName;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Source;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the one node that speaks for each relation of the lake. */
final class Owners {
  private Owners() {}

  /** Sources may name a table that a model or a load fills, or name one table twice. */
  static Collection<RelationNode> of(List<RelationNode> nodes) {
    Map<RelationName, RelationNode> owners = new TreeMap<>();
    for (RelationNode node : nodes) {
      if (isStored(node)) {
        owners.merge(
            node.relation(),
            node,
            (first, next) -> onlyReads(first) && !onlyReads(next) ? next : first);
      }
    }
    return owners.values();
  }

  private static boolean isStored(RelationNode node) {
    return !(node instanceof Model model && model.isEphemeral())
        && !(node instanceof Source source && source.externalLocation().isPresent());
  }

  private static boolean onlyReads(RelationNode node) {
    return node instanceof Source source && source.load().isEmpty();
  }
}
