package dev.weir.project.select;

import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.UnitTest;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Selected nodes, by id.
 *
 * @param possible those and the tests that read any of them. Such a test is selected later if a
 *     union brings in its other parents
 */
record Selection(Set<String> selected, Set<String> possible) {
  static Selection of(Manifest manifest, Set<String> ids, IndirectSelection mode) {
    Set<String> possible = new HashSet<>(ids);
    if (mode != IndirectSelection.EMPTY) {
      for (String child : manifest.descendants(ids, 1)) {
        if (isTest(manifest.node(child))) {
          possible.add(child);
        }
      }
    }
    return mode == IndirectSelection.EAGER
        ? new Selection(possible, possible)
        : admitting(manifest, ids, possible, mode);
  }

  /** The union, the intersection or the difference of one or more selections. */
  static Selection combine(
      List<Selection> parts,
      BiConsumer<Set<String>, Set<String>> operation,
      Manifest manifest,
      IndirectSelection mode) {
    Set<String> selected = new HashSet<>(parts.get(0).selected());
    Set<String> possible = new HashSet<>(parts.get(0).possible());
    for (Selection part : parts.subList(1, parts.size())) {
      operation.accept(selected, part.selected());
      operation.accept(possible, part.possible());
    }
    return mode == IndirectSelection.CAUTIOUS || mode == IndirectSelection.BUILDABLE
        ? admitting(manifest, selected, possible, mode)
        : new Selection(selected, possible);
  }

  private static boolean isTest(Node node) {
    return node instanceof DataTest || node instanceof UnitTest;
  }

  /** Adds each possible test whose parents are all at hand. */
  private static Selection admitting(
      Manifest manifest, Set<String> ids, Set<String> possible, IndirectSelection mode) {
    Set<String> atHand = new HashSet<>(ids);
    if (mode == IndirectSelection.BUILDABLE) {
      atHand.addAll(manifest.ancestors(ids, Integer.MAX_VALUE));
      manifest.nodes(Source.class).forEach(source -> atHand.add(source.id()));
    }
    Set<String> selected = new HashSet<>(ids);
    for (String id : possible) {
      if (isTest(manifest.node(id)) && atHand.containsAll(manifest.node(id).parents())) {
        selected.add(id);
      }
    }
    return new Selection(selected, possible);
  }
}
