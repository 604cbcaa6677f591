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
 * @param raw its template, if it has one
 * @param finish makes the node. It is never called for a disabled node, so that what such a node
 *     asks for is not refused
 */
record Draft(
    ResourceType type,
    Definition definition,
    String raw,
    List<Reference> references,
    Function<Links, Node> finish) {
  /**
   * What a draft's references name.
   *
   * @param parents their ids, each once
   * @param idOf the id that one of them names
   */
  record Links(List<String> parents, Function<Reference, String> idOf) {}

  boolean isEnabled() {
    return definition.config().isEnabled();
  }
}
