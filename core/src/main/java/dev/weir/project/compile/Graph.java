package dev.weir.project.compile;

import dev.weir.jinja.library.Library;
import dev.weir.jinja.value.Dict;
import dev.weir.project.artifacts.NodeDictionary;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The manifest as templates see it. It is made when first asked for, and threads may share it. */
final class Graph {
  private static final List<String> SECTIONS =
      List.of(
          "exposures",
          "functions",
          "groups",
          "metrics",
          "nodes",
          "sources",
          "semantic_models",
          "saved_queries");

  private final Manifest manifest;
  private @Nullable Dict whole;

  Graph(Manifest manifest) {
    this.manifest = manifest;
  }

  /** A fresh dictionary of one node. */
  Dict node(Node node) {
    return (Dict) Library.from(NodeDictionary.of(node, manifest));
  }

  /** dbt's {@code graph}. As in dbt, all templates get the same one. */
  synchronized Dict whole() {
    if (whole == null) {
      whole = new Dict();
      for (String name : SECTIONS) {
        Dict section = new Dict();
        manifest.nodes().stream()
            .filter(node -> name.equals(NodeDictionary.section(node.resourceType())))
            .forEach(node -> section.put(node.id(), node(node)));
        whole.put(name, section);
      }
    }
    return whole;
  }
}
