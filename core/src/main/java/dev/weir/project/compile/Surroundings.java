package dev.weir.project.compile;

import dev.weir.project.context.ProjectContext;
import dev.weir.project.context.References;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.Address;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Source;
import dev.weir.project.relation.RelationObject;
import dev.weir.project.settings.RunFlags;
import java.util.Collection;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What all renderings of one command share.
 *
 * @param selected the ids of the nodes that the command works on
 */
record Surroundings(
    ProjectContext project,
    Manifest manifest,
    References references,
    Graph graph,
    Deferral deferral,
    SortedSet<String> selected) {

  Surroundings selecting(Collection<String> ids) {
    return new Surroundings(project, manifest, references, graph, deferral, new TreeSet<>(ids));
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
    boolean defers =
        has(RunFlags.Switch.DEFER)
            && ((has(RunFlags.Switch.FAVOR_STATE) && !selected.contains(node.id()))
                || warehouse.find(node.relation()).isEmpty());
    Optional<Address> deferred =
        defers ? deferral.of(node, name -> warehouse.find(name).isPresent()) : Optional.empty();
    return deferred.map(project::relation).orElseGet(() -> own(node));
  }
}
