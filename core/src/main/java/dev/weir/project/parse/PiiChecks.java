package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Mask;
import dev.weir.base.Problem;
import dev.weir.project.loads.Pii;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Snapshot;
import dev.weir.project.manifest.Source;
import java.util.Optional;

/** Refuses a mask on a kind of node that would not apply it. */
final class PiiChecks {
  private PiiChecks() {}

  static void check(RelationNode node) {
    for (Pii.Entry entry : node.pii().masked()) {
      Optional<String> wayOn = obstacle(node, entry.mask());
      if (wayOn.isPresent()) {
        throw Problem.of(
                ErrorCode.INVALID_CONFIG,
                "'%s' cannot %s its column '%s'.",
                node.name(),
                entry.mask() == Mask.TOKENIZE ? "tokenize" : "mask",
                entry.tag().column())
            .at(entry.location())
            .withHint(wayOn.get())
            .toException();
      }
    }
  }

  private static Optional<String> obstacle(RelationNode node, Mask mask) {
    if (node instanceof Model model) {
      boolean stored =
          switch (model.materialization()) {
            case TABLE, INCREMENTAL, EXTERNAL, CUSTOM -> true;
            case VIEW -> mask != Mask.TOKENIZE;
            case EPHEMERAL, TABLE_FUNCTION -> false;
          };
      return stored ? Optional.empty() : Optional.of("Make the model a table.");
    }
    return node instanceof Snapshot || (node instanceof Source source && source.load().isPresent())
        ? Optional.empty()
        : Optional.of("Put the mask in a load, or in a model that reads this table.");
  }
}
