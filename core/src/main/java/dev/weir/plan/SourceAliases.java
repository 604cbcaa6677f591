package dev.weir.plan;

import dev.weir.base.RelationName;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Source;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Orders the readers of a source that names a table which the same run writes, such as a seed's.
 * dbt's graph has no edge there, so a reader would get the old rows or the new ones by chance.
 */
final class SourceAliases {
  private SourceAliases() {}

  /** The steps, with each such reader after the writer, unless the writer itself waits for it. */
  static List<Step> order(Manifest manifest, List<Step> steps, Map<RelationName, String> writers) {
    if (manifest.nodes(Source.class).stream()
        .allMatch(source -> writerOf(source, writers).isEmpty())) {
      return steps;
    }
    Map<String, Step> ordered = new LinkedHashMap<>();
    steps.forEach(step -> ordered.put(step.id(), step));
    for (Step step : steps) {
      Set<String> after = new TreeSet<>(step.after());
      for (RelationNode input : manifest.inputs(step.node())) {
        writerOf(input, writers)
            .filter(writer -> !reaches(writer, step.id(), ordered, new HashSet<>()))
            .ifPresent(after::add);
      }
      ordered.put(step.id(), new Step(step.node(), step.kind(), List.copyOf(after)));
    }
    return List.copyOf(ordered.values());
  }

  private static Optional<String> writerOf(RelationNode node, Map<RelationName, String> writers) {
    return Optional.ofNullable(writers.get(node.relation())).filter(id -> !id.equals(node.id()));
  }

  private static boolean reaches(
      String from, String to, Map<String, Step> steps, Set<String> seen) {
    return from.equals(to)
        || (seen.add(from)
            && Objects.requireNonNull(steps.get(from)).after().stream()
                .anyMatch(next -> reaches(next, to, steps, seen)));
  }
}
