package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.project.context.References;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Inventory;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.Source;
import dev.weir.project.refusal.Duplicates;
import dev.weir.project.settings.ProjectSettings;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Resolves the references of drafts, and refuses what clashes. */
final class Linker {
  private final References references;
  private final Warnings warnings;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Inventory.Disabled> disabled = new ArrayList<>();

  Linker(List<Draft> drafts, References references, Warnings warnings) {
    this.references = references;
    this.warnings = warnings;
    checkNames(drafts);
    for (Draft draft : drafts) {
      Optional<List<String>> parents = draft.isEnabled() ? parents(draft) : Optional.empty();
      if (parents.isEmpty()) {
        disabled.add(new Inventory.Disabled(draft.type(), draft.definition(), draft.raw()));
        continue;
      }
      String from = draft.definition().packageName();
      Function<Reference, String> idOf =
          reference -> references.find(reference, from).orElseThrow().id();
      nodes.add(draft.finish().apply(new Draft.Links(parents.get(), idOf)));
    }
    checkRelations(nodes);
  }

  /** Indexes the drafts that a template can name. */
  static References index(ProjectSettings settings, List<Draft> drafts) {
    Map<Reference.Kind, List<Definition>> named = new EnumMap<>(Reference.Kind.class);
    for (Draft draft : drafts) {
      Reference.Kind kind =
          switch (draft.type()) {
            case MODEL, SEED, SNAPSHOT -> Reference.Kind.REF;
            case SOURCE -> Reference.Kind.SOURCE;
            case METRIC -> Reference.Kind.METRIC;
            default -> null;
          };
      if (kind != null) {
        named.computeIfAbsent(kind, key -> new ArrayList<>()).add(draft.definition());
      }
    }
    return new References(settings, named);
  }

  List<Node> nodes() {
    return nodes;
  }

  List<Inventory.Disabled> disabled() {
    return List.copyOf(disabled);
  }

  private static void checkNames(List<Draft> drafts) {
    Map<String, Definition> named = new HashMap<>();
    for (Draft draft : drafts) {
      Definition node = draft.definition();
      // A model and a seed have different ids, but ref() could not tell them apart.
      String key =
          draft.type().isRefable() ? node.packageName() + " " + node.versionedName() : node.id();
      Definition earlier = draft.isEnabled() ? named.putIfAbsent(key, node) : null;
      if (earlier != null) {
        throw Duplicates.of(
            "The " + draft.type().word().replace('_', ' ') + " '" + node.name() + "'",
            node.origin().location(),
            earlier.origin().location());
      }
    }
  }

  /** As in dbt, a test of a disabled node is left out, and so, with a warning, is one of none. */
  private Optional<List<String>> parents(Draft draft) {
    Set<String> parents = new LinkedHashSet<>();
    for (Reference reference : draft.references()) {
      Optional<Definition> parent = references.find(reference, draft.definition().packageName());
      if (parent.isEmpty()) {
        boolean test = draft.type() == ResourceType.TEST || draft.type() == ResourceType.UNIT_TEST;
        if (!test) {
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
