package dev.weir.run;

import dev.weir.base.Finding;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Snapshot;
import dev.weir.project.manifest.UnitTest;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Says what a change to a table's columns would reach. */
final class Downstream {
  private static final int NAMED = 8;

  private Downstream() {}

  /** The finding, with a line each for the models, tests and contracts below a node. */
  static Finding addedTo(Finding finding, Node node, Manifest manifest) {
    Set<String> ids = manifest.descendants(List.of(node.id()), Integer.MAX_VALUE);
    List<Node> below = manifest.nodes().stream().filter(each -> ids.contains(each.id())).toList();
    String message =
        finding.message()
            + line("Models", below, each -> each instanceof Model || each instanceof Snapshot)
            + line("Tests", below, each -> each instanceof DataTest || each instanceof UnitTest)
            + line(
                "Contracts",
                below,
                each -> each instanceof Model model && model.contract().enforced());
    return new Finding(
        finding.node(),
        finding.check(),
        finding.severity(),
        message,
        finding.examples(),
        finding.query(),
        finding.delivery(),
        finding.hint());
  }

  private static String line(String kind, List<Node> below, Predicate<Node> isOfKind) {
    List<String> names = below.stream().filter(isOfKind).map(Node::name).toList();
    if (names.isEmpty()) {
      return "";
    }
    return "\n%s below it: %s%s."
        .formatted(
            kind,
            String.join(", ", names.subList(0, Math.min(NAMED, names.size()))),
            names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : "");
  }
}
