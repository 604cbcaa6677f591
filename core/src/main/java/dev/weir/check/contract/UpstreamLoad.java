package dev.weir.check.contract;

import dev.weir.base.RelationName;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relations;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Source;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A table that a load fills above a model.
 *
 * @param until nothing that was loaded later has reached the model; empty if all has
 */
public record UpstreamLoad(RelationName table, Optional<Instant> until) {
  public static List<UpstreamLoad> above(Model model, Manifest manifest, Relations lake) {
    Walk walk = new Walk(manifest, lake, new HashSet<>(), new TreeMap<>());
    walk.visit(new Visit(model.id(), Map.of(), Instant.MAX));
    return walk.loads.entrySet().stream()
        .map(
            load ->
                new UpstreamLoad(
                    load.getKey(), Optional.of(load.getValue()).filter(Instant.MAX::isAfter)))
        .toList();
  }

  /**
   * @param read the data versions that the nearest table below the node was built from
   */
  private record Visit(String id, Map<RelationName, String> read, Instant until) {}

  private record Walk(
      Manifest manifest, Relations lake, Set<Visit> seen, SortedMap<RelationName, Instant> loads) {
    void visit(Visit visit) {
      if (!seen.add(visit)) {
        return;
      }
      RelationNode node = (RelationNode) manifest.node(visit.id);
      Optional<LakeTable> table = lake.findTable(node.relation());
      Instant until = table.map(own -> limit(own, visit)).orElse(visit.until);
      if (node instanceof Source source && source.load().isPresent() && table.isPresent()) {
        loads.merge(source.relation(), until, (one, other) -> Collections.max(List.of(one, other)));
      }
      // A table's inputs include those behind views.
      Map<RelationName, String> read =
          table.map(own -> own.provenance().inputs()).orElse(visit.read);
      manifest.inputs(node).forEach(input -> visit(new Visit(input.id(), read, until)));
    }

    private static Instant limit(LakeTable table, Visit visit) {
      return Optional.ofNullable(visit.read.get(table.name()))
          .filter(version -> !version.equals(table.dataVersion()))
          .flatMap(table::reachedAt)
          .filter(visit.until::isAfter)
          .orElse(visit.until);
    }
  }
}
