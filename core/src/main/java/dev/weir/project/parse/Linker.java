package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.project.context.References;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.Source;
import dev.weir.project.refusal.Duplicates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Resolves the references of drafts, and refuses what clashes. */
final class Linker {
  private final String projectName;
  private final List<Draft> drafts;
  private final Warnings warnings;
  private final References references;

  Linker(String projectName, List<Draft> drafts, Warnings warnings) {
    this.projectName = projectName;
    this.drafts = drafts;
    this.warnings = warnings;
    List<Definition> refable = new ArrayList<>();
    List<Definition> tables = new ArrayList<>();
    Map<String, Definition> named = new HashMap<>();
    for (Draft draft : drafts) {
      Definition node = draft.definition();
      boolean isRefable = draft.type() == ResourceType.MODEL || draft.type() == ResourceType.SEED;
      if (isRefable || draft.type() == ResourceType.SOURCE) {
        (isRefable ? refable : tables).add(node);
      }
      // A model and a seed have different ids, but ref() could not tell them apart.
      String key = isRefable ? node.packageName() + " " + node.name() : node.id();
      Definition earlier = draft.isEnabled() ? named.putIfAbsent(key, node) : null;
      if (earlier != null) {
        throw Duplicates.of(
            "The " + draft.type().word() + " '" + node.name() + "'",
            node.origin().location(),
            earlier.origin().location());
      }
    }
    references = new References(projectName, refable, tables);
  }

  References references() {
    return references;
  }

  Manifest link() {
    List<Node> nodes = new ArrayList<>();
    for (Draft draft : drafts) {
      if (draft.isEnabled()) {
        parents(draft).map(draft.finish()).ifPresent(nodes::add);
      }
    }
    checkRelations(nodes);
    return new Manifest(projectName, nodes);
  }

  /** As in dbt, a test of a disabled node is left out, and so, with a warning, is one of none. */
  private Optional<List<String>> parents(Draft draft) {
    Set<String> parents = new LinkedHashSet<>();
    for (Reference reference : draft.references()) {
      Optional<Definition> parent = references.find(reference, draft.definition().packageName());
      if (parent.isEmpty()) {
        if (draft.type() != ResourceType.TEST) {
          throw references.missing(reference).toException();
        }
        if (!references.isKnown(reference)) {
          String outcome = "The test '" + draft.definition().name() + "' is left out.";
          warnings.add(references.missing(reference).withDetails(List.of(outcome)));
        }
        return Optional.empty();
      }
      parents.add(parent.get().id());
    }
    return Optional.of(List.copyOf(parents));
  }

  private static void checkRelations(List<Node> nodes) {
    Map<RelationName, Node> writers = new HashMap<>();
    for (Node node : nodes) {
      if (node instanceof RelationNode written && isWritten(written)) {
        Node earlier = writers.putIfAbsent(written.relation(), node);
        if (earlier != null) {
          throw Problem.of(
                  ErrorCode.DUPLICATE_NAME,
                  "'%s' and '%s' (%s) would both be written to %s.",
                  node.name(),
                  earlier.name(),
                  earlier.location(),
                  written.relation())
              .at(node.location())
              .withHint("Give one of them another alias or schema.")
              .toException();
        }
      }
    }
  }

  private static boolean isWritten(RelationNode node) {
    if (node instanceof Source source) {
      return source.load().isPresent();
    }
    return !(node instanceof Model model && model.isEphemeral());
  }
}
