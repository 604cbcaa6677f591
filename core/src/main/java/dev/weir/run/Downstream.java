package dev.weir.run;

import dev.weir.base.Finding;
import dev.weir.base.Phrases;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.Snapshot;
import dev.weir.project.manifest.UnitTest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Says what a change to a table's columns would reach. */
final class Downstream {
  private static final int NAMED = 8;

  private Downstream() {}

  /** The finding, with a line each for the models, tests and contracts below a node. */
  static Finding addedTo(Finding finding, Node node, Manifest manifest) {
    List<Node> below = below(node, manifest);
    List<String> contracts = new ArrayList<>();
    for (Node each : below) {
      DataContract contract = manifest.inventory().contracts().get(each.id());
      if (contract != null && !contract.retired()) {
        contracts.add(contract.title() + " (" + each.name() + ")");
      } else if (each instanceof Model model && model.contract().enforced()) {
        contracts.add(each.name());
      }
    }
    return extended(
        finding,
        models(below)
            + line("Tests", below, each -> each instanceof DataTest || each instanceof UnitTest)
            + line("Contracts", contracts));
  }

  /** The finding, with a line each for the models and the exposures that read a node. */
  static Finding withReaders(Finding finding, Node node, Manifest manifest) {
    return withReaders(finding, List.of(node.id()), List.of(), manifest);
  }

  /** The same for all that is below some nodes, and for some known readers and all below those. */
  static Finding withReaders(
      Finding finding, List<String> nodes, List<String> known, Manifest manifest) {
    Set<String> ids = new HashSet<>(known);
    ids.addAll(manifest.descendants(known, Integer.MAX_VALUE));
    ids.addAll(manifest.descendants(nodes, Integer.MAX_VALUE));
    List<Node> below = manifest.nodes().stream().filter(each -> ids.contains(each.id())).toList();
    String readers =
        models(below)
            + line("Exposures", below, each -> each.resourceType() == ResourceType.EXPOSURE);
    return extended(finding, readers.isEmpty() ? "\nNo model or exposure reads it." : readers);
  }

  private static List<Node> below(Node node, Manifest manifest) {
    Set<String> ids = manifest.descendants(List.of(node.id()), Integer.MAX_VALUE);
    return manifest.nodes().stream().filter(each -> ids.contains(each.id())).toList();
  }

  private static String models(List<Node> below) {
    return line("Models", below, each -> each instanceof Model || each instanceof Snapshot);
  }

  private static Finding extended(Finding finding, String lines) {
    return finding.withMessage(finding.message() + lines);
  }

  private static String line(String kind, List<Node> below, Predicate<Node> isOfKind) {
    return line(kind, below.stream().filter(isOfKind).map(Node::name).toList());
  }

  private static String line(String kind, List<String> names) {
    return names.isEmpty() ? "" : "\n%s below it: %s.".formatted(kind, Phrases.some(names, NAMED));
  }
}
