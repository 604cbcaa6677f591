package dev.weir.ops.drill;

import dev.weir.base.RelationName;
import dev.weir.load.Loader;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.Source;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A load and all that it feeds. */
final class Pipeline {
  private final Manifest manifest;
  private final List<RelationNode> nodes;
  private final Map<String, Integer> stagesById = new HashMap<>();

  Pipeline(Manifest manifest, Source load) {
    this.manifest = manifest;
    stagesById.put(load.id(), 0);
    for (Node node : manifest.nodes()) {
      int own = node instanceof RelationNode && !isEphemeral(node) ? 1 : 0;
      node.parents().stream()
          .filter(stagesById::containsKey)
          .map(stagesById::get)
          .max(Integer::compare)
          .ifPresent(above -> stagesById.put(node.id(), above + own));
    }
    this.nodes =
        manifest.nodes(RelationNode.class).stream()
            .filter(node -> stagesById.containsKey(node.id()) && !isEphemeral(node))
            .toList();
  }

  /**
   * How many tables and views stand between the load and a node, which a test shares with its own.
   */
  int stagesTo(String nodeName) {
    return manifest.nodes().stream()
        .filter(node -> node.name().equals(nodeName))
        .mapToInt(node -> stagesById.getOrDefault(node.id(), 0))
        .max()
        .orElse(0);
  }

  /**
   * What no other of its nodes reads, and what an exposure names. A drill publishes no file, so an
   * external model's inputs stand for it.
   */
  List<RelationName> served() {
    List<RelationNode> inLake =
        nodes.stream()
            .filter(
                node ->
                    !(node instanceof Model model
                        && EnumSet.of(
                                Model.Materialization.EXTERNAL,
                                Model.Materialization.TABLE_FUNCTION)
                            .contains(model.materialization())))
            .toList();
    Set<String> read = new HashSet<>();
    inLake.forEach(node -> manifest.inputs(node).forEach(input -> read.add(input.id())));
    manifest.nodes().stream()
        .filter(node -> node.resourceType() == ResourceType.EXPOSURE)
        .forEach(exposure -> exposure.parents().forEach(read::remove));
    return inLake.stream()
        .filter(node -> !read.contains(node.id()))
        .map(RelationNode::relation)
        .toList();
  }

  /** Every relation that its nodes may write. */
  Set<RelationName> written() {
    Set<RelationName> names = new HashSet<>();
    nodes.forEach(node -> names.addAll(Loader.relations(node.relation())));
    return names;
  }

  private static boolean isEphemeral(Node node) {
    return node instanceof Model model && model.isEphemeral();
  }
}
