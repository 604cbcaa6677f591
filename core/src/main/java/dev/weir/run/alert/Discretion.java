package dev.weir.run.alert;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides what may leave the lake in an alert. An engine's or a check's words may quote a value.
 */
record Discretion(Supplier<Manifest> manifest) {
  static final String WITHHELD = "(The details may quote personal data, and are left out.)";

  /** Those of problems that come before any row is read, or that only count rows. */
  private static final Set<ErrorCode> WITHOUT_VALUES =
      EnumSet.of(
          ErrorCode.INVALID_YAML,
          ErrorCode.UNKNOWN_KEY,
          ErrorCode.INVALID_CONFIG,
          ErrorCode.NODE_NOT_FOUND,
          ErrorCode.LIMIT_EXCEEDED,
          ErrorCode.CATALOG_ERROR,
          ErrorCode.LAKE_CONFLICT,
          ErrorCode.CANCELLED);

  /** The place, cause and way on of a problem that belongs to no one node. */
  List<String> tell(Problem problem) {
    if (!WITHOUT_VALUES.contains(problem.code()) && !allows(Set::isEmpty)) {
      String place = problem.location() == null ? "" : problem.location() + ": ";
      return List.of(place + problem.code() + " " + WITHHELD);
    }
    return brief(problem);
  }

  /** The details are left out: an excerpt of a file may have a password or a channel's URL. */
  static List<String> brief(Problem problem) {
    return Stream.concat(Stream.of(problem.headline()), Stream.ofNullable(problem.hint())).toList();
  }

  /** Whether what was said of the node with a name may be repeated. */
  boolean isQuotable(String name) {
    return allows(
        personal ->
            personal.isEmpty()
                || (manifest.get().nodes().stream().anyMatch(node -> node.name().equals(name))
                    && personal.stream()
                        .noneMatch(id -> manifest.get().node(id).name().equals(name))));
  }

  /** The ids of the nodes that have a pii tag, and of all below them. */
  Set<String> personal() {
    Set<String> tagged =
        manifest.get().nodes(RelationNode.class).stream()
            .filter(node -> !node.pii().tags().isEmpty())
            .map(Node::id)
            .collect(Collectors.toCollection(HashSet::new));
    tagged.addAll(manifest.get().descendants(tagged, Integer.MAX_VALUE));
    return tagged;
  }

  /** Of a project that does not parse, nothing is known to be free of personal data. */
  private boolean allows(Predicate<Set<String>> test) {
    try {
      return test.test(personal());
    } catch (WeirException broken) {
      return false;
    }
  }
}
