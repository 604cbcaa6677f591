package dev.weir.ops.lineage;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Source;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds the table that a user means: by its node's name, or by its name in the lake. */
final class TableNames {
  private final Map<String, RelationName> exact = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, SortedSet<RelationName>> bare =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<RelationName, RelationNode> nodes = new HashMap<>();

  TableNames(Manifest manifest, SortedSet<RelationName> relations) {
    for (RelationName name : relations) {
      exact.put(name.toString(), name);
      bare.computeIfAbsent(name.name(), unused -> new TreeSet<>()).add(name);
    }
    for (RelationNode node : manifest.nodes(RelationNode.class)) {
      nodes.merge(node.relation(), node, (first, other) -> first instanceof Source ? other : first);
      if (relations.contains(node.relation())) {
        exact.putIfAbsent(node.name(), node.relation());
      }
    }
  }

  Optional<RelationNode> node(RelationName name) {
    return Optional.ofNullable(nodes.get(name));
  }

  Optional<RelationName> find(String written) {
    String name = written.replace("\"", "");
    SortedSet<RelationName> alike = bare.getOrDefault(name, Collections.emptySortedSet());
    if (!exact.containsKey(name) && alike.size() > 1) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "Several tables are named '%s'.", written)
          .withHint(
              "Name one of them: "
                  + alike.stream().map(RelationName::toString).collect(Collectors.joining(", ")))
          .toException();
    }
    return Optional.ofNullable(exact.get(name)).or(() -> alike.stream().findFirst());
  }

  WeirException missing(String written) {
    String table = written.substring(0, Math.max(0, written.lastIndexOf('.')));
    return Problem.of(ErrorCode.NODE_NOT_FOUND, "There is no table or model '%s'.", written)
        .withHint("`weir lineage` lists them.")
        .suggesting(table, table.isEmpty() ? List.of() : exact.keySet())
        .suggesting(written, exact.keySet())
        .toException();
  }
}
