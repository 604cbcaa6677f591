package dev.weir.project.compile;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.context.Phase;
import dev.weir.project.context.ProjectContext;
import dev.weir.project.context.References;
import dev.weir.project.context.RelationObject;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Map;

/**
 * Gives a template the real relations.
 *
 * @param ephemerals receives each ephemeral model that the template names
 */
record CompilePhase(
    ProjectContext project,
    Manifest manifest,
    References references,
    SqlNode node,
    Warehouse warehouse,
    List<Model> ephemerals)
    implements Phase {

  @Override
  public boolean executes() {
    return true;
  }

  @Override
  public RelationObject relation(Reference reference) {
    Definition parent =
        references
            .find(reference, node.definition().packageName())
            .orElseThrow(() -> references.missing(reference).toException());
    if (!node.parents().contains(parent.id())) {
      throw Problem.of(
              ErrorCode.TEMPLATE_ERROR,
              "%s was not reached when '%s' was parsed, so it may not be built first.",
              reference.call(),
              node.name())
          .at(reference.location())
          .withHint("Add this line at the top: -- depends_on: {{ " + reference.call() + " }}")
          .toException();
    }
    if (manifest.node(parent.id()) instanceof Model model && model.isEphemeral()) {
      ephemerals.add(model);
      return RelationObject.ephemeral(model.relation());
    }
    return project.relation(parent.address());
  }

  /** The config was settled when the node was parsed. */
  @Override
  public void configure(Map<String, Yaml> values) {}
}
