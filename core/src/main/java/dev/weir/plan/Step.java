package dev.weir.plan;

import dev.weir.base.NodeKind;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Snapshot;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.UnitTest;
import java.util.List;
import java.util.Optional;

/**
 * One node of a plan.
 *
 * @param after the ids of the steps that must pass before this one starts
 */
public record Step(Node node, NodeKind kind, List<String> after) {
  public Step {
    after = List.copyOf(after);
  }

  public String id() {
    return node.id();
  }

  /** The step's kind for a node, or empty if there is nothing to run for it. */
  public static Optional<NodeKind> kindOf(Node node) {
    if (node instanceof Model model) {
      return model.isEphemeral() ? Optional.empty() : Optional.of(NodeKind.MODEL);
    }
    if (node instanceof Source source) {
      return source.load().map(load -> NodeKind.LOAD);
    }
    if (node instanceof Seed) {
      return Optional.of(NodeKind.SEED);
    }
    if (node instanceof Snapshot) {
      return Optional.of(NodeKind.SNAPSHOT);
    }
    if (node instanceof UnitTest) {
      return Optional.of(NodeKind.UNIT_TEST);
    }
    return node instanceof DataTest ? Optional.of(NodeKind.TEST) : Optional.empty();
  }
}
