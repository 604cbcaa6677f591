package dev.weir.plan;

import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What lies below each node, tests left out. A project may have thousands of tests of two parents,
 * and a walk of the graph for each would take seconds.
 */
final class Descendants {
  /** Parents first. A node's index here is its bit. */
  private final List<String> ids;

  private final Map<String, BitSet> below = new HashMap<>();

  Descendants(Manifest manifest) {
    ids =
        manifest.nodes().stream()
            .filter(node -> !(node instanceof DataTest))
            .map(Node::id)
            .toList();
    ids.forEach(id -> below.put(id, new BitSet()));
    for (int index = ids.size() - 1; index >= 0; index--) {
      for (String parent : manifest.node(ids.get(index)).parents()) {
        of(parent).set(index);
        of(parent).or(of(ids.get(index)));
      }
    }
  }

  /** The nodes that lie below all of some nodes, and below no other that does. */
  List<String> firstBelowAll(List<String> nodes) {
    BitSet common = (BitSet) of(nodes.get(0)).clone();
    nodes.forEach(id -> common.and(of(id)));
    List<String> first = new ArrayList<>();
    for (int index = common.nextSetBit(0); index >= 0; index = common.nextSetBit(index + 1)) {
      first.add(ids.get(index));
      common.andNot(of(ids.get(index)));
    }
    return first;
  }

  private BitSet of(String id) {
    return below.computeIfAbsent(id, test -> new BitSet());
  }
}
