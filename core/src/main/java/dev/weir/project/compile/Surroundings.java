package dev.weir.project.compile;

import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.project.context.ProjectContext;
import dev.weir.project.context.References;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.Address;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.NodeEngines;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.Source;
import dev.weir.project.relation.RelationObject;
import dev.weir.project.settings.RunFlags;
import java.util.Collection;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * What all renderings of one command share.
 *
 * @param selected the ids of the nodes that the command works on
 * @param imposed the engine that all SQL is rendered for, whatever its node's is
 */
record Surroundings(
    ProjectContext project,
    Manifest manifest,
    References references,
    Graph graph,
    Deferral deferral,
    SortedSet<String> selected,
    Optional<EngineKind> imposed) {

  Surroundings selecting(Collection<String> ids) {
    return new Surroundings(
        project, manifest, references, graph, deferral, new TreeSet<>(ids), imposed);
  }

  Surroundings on(EngineKind engine) {
    return new Surroundings(
        project, manifest, references, graph, deferral, selected, Optional.of(engine));
  }

  EngineKind engineOf(Node node) {
    return imposed.orElseGet(() -> NodeEngines.of(node, manifest, project.usualEngine()).kind());
  }

  /** The surroundings of an ephemeral model, which becomes a part of its reader's SQL. */
  Surroundings inside(Node reader, Model ephemeral) {
    EngineKind engine = engineOf(reader);
    if (imposed.isEmpty()
        && NodeEngines.named(ResourceType.MODEL, ephemeral.config()).orElse(engine) != engine) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "The ephemeral model '%s' is written for another engine than '%s' runs on.",
              ephemeral.name(),
              reader.name())
          .at(reader.location())
          .withHint("Make '" + ephemeral.name() + "' a view, which its own engine computes.")
          .toException();
    }
    return on(engine);
  }

  boolean has(RunFlags.Switch flag) {
    return project.settings().options().flags().has(flag);
  }

  RelationNode resolve(Reference reference, String fromPackage) {
    Definition found =
        references
            .find(reference, fromPackage)
            .orElseThrow(() -> references.missing(reference).toException());
    return (RelationNode) manifest.node(found.id());
  }

  /** Where a node is in this target. A source may be a file. */
  RelationObject own(Node node) {
    RelationObject relation = project.relation(node.definition().address());
    return node instanceof Source source
        ? source.externalLocation().map(relation::readFrom).orElse(relation)
        : relation;
  }

  /** Where a node is read: under {@code --defer}, that may be where another target built it. */
  RelationObject read(RelationNode node, Warehouse warehouse) {
    return elsewhere(node, name -> warehouse.find(name).isPresent())
        .map(project::relation)
        .orElseGet(() -> own(node));
  }

  /** Empty if a node is read where this target has it. */
  Optional<Address> elsewhere(RelationNode node, Predicate<RelationName> exists) {
    boolean defers =
        has(RunFlags.Switch.DEFER)
            && ((has(RunFlags.Switch.FAVOR_STATE) && !selected.contains(node.id()))
                || !exists.test(node.relation()));
    return defers ? deferral.of(node, exists) : Optional.empty();
  }
}
