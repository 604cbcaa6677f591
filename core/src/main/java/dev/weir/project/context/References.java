package dev.weir.project.context;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Reference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds what a {@code ref()} or a {@code source()} names. Threads may share it. */
public final class References {
  private final String root;
  private final Map<String, List<Definition>> refs = new HashMap<>();
  private final Map<String, List<Definition>> sources = new HashMap<>();

  /** Indexes nodes, the disabled ones too. */
  public References(String root, Collection<Definition> refable, Collection<Definition> tables) {
    this.root = root;
    for (Definition node : refable) {
      refs.computeIfAbsent(node.name(), name -> new ArrayList<>()).add(node);
    }
    for (Definition table : tables) {
      String name = table.fqn().get(table.fqn().size() - 2) + "." + table.name();
      sources.computeIfAbsent(name, key -> new ArrayList<>()).add(table);
    }
  }

  /** The enabled node: the project's, else that of the asking package, else the only other. */
  public Optional<Definition> find(Reference reference, String fromPackage) {
    List<Definition> enabled = new ArrayList<>(candidates(reference));
    enabled.removeIf(node -> !node.config().isEnabled());
    for (String preferred : List.of(root, fromPackage)) {
      for (Definition node : enabled) {
        if (node.packageName().equals(preferred)) {
          return Optional.of(node);
        }
      }
    }
    if (enabled.size() > 1) {
      throw Problem.of(
              ErrorCode.DUPLICATE_NAME,
              "%s could mean %s.",
              reference.call(),
              String.join(" or ", enabled.stream().map(Definition::id).toList()))
          .at(reference.location())
          .withHint("Name the package, as in ref('package', 'model'), or disable one of them.")
          .toException();
    }
    return enabled.stream().findFirst();
  }

  /** Whether any node answers to the reference, be it disabled. */
  public boolean isKnown(Reference reference) {
    return !candidates(reference).isEmpty();
  }

  /** Why {@link #find} found nothing. */
  public Problem missing(Reference reference) {
    if (isKnown(reference)) {
      Definition disabled = candidates(reference).get(0);
      return Problem.of(
              ErrorCode.NODE_NOT_FOUND,
              "%s names a node that is disabled at %s.",
              reference.call(),
              disabled.config().find("enabled").orElseThrow().location())
          .at(reference.location())
          .withHint("Enable it, or disable what reads it.");
    }
    if (reference.kind() == Reference.Kind.SOURCE) {
      return Problem.of(ErrorCode.NODE_NOT_FOUND, "%s names no source.", reference.call())
          .at(reference.location())
          .withHint("Declare it under 'sources' in a properties file, or add a load that fills it.")
          .suggesting(reference.qualifier() + "." + reference.name(), sources.keySet());
    }
    Problem problem =
        Problem.of(ErrorCode.NODE_NOT_FOUND, "%s names no model or seed.", reference.call())
            .at(reference.location());
    List<Definition> elsewhere = refs.get(reference.name());
    return elsewhere == null
        ? problem.suggesting(reference.name(), refs.keySet())
        : problem.withHint("The package '" + elsewhere.get(0).packageName() + "' has that name.");
  }

  private List<Definition> candidates(Reference reference) {
    String qualifier = reference.qualifier();
    if (reference.kind() == Reference.Kind.SOURCE) {
      return sources.getOrDefault(qualifier + "." + reference.name(), List.of());
    }
    List<Definition> named = refs.getOrDefault(reference.name(), List.of());
    return qualifier == null
        ? named
        : named.stream().filter(node -> node.packageName().equals(qualifier)).toList();
  }
}
