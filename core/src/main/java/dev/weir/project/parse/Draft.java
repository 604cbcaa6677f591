package dev.weir.project.parse;

import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.ResourceType;
import java.util.List;
import java.util.function.Function;

/**
 * A node whose references are not resolved yet.
 *
 * @param finish makes the node from the ids of its parents. It is never called for a disabled node,
 *     so that what such a node asks for is not refused
 */
record Draft(
    ResourceType type,
    Definition definition,
    List<Reference> references,
    Function<List<String>, Node> finish) {
  boolean isEnabled() {
    return definition.config().isEnabled();
  }
}
