package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Mask;
import dev.weir.base.PiiTag;
import dev.weir.base.Problem;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Pii;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Snapshot;
import dev.weir.project.manifest.Source;
import java.util.Optional;

/** Refuses a mask or a subject that is written where nothing would apply it. */
final class PiiChecks {
  private PiiChecks() {}

  static void check(RelationNode node) {
    if (node instanceof Source source) {
      source.load().ifPresent(load -> checkLoaded(source, load));
    }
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

  /** A load stores its rows by its own masks and subjects, so its source can only repeat them. */
  private static void checkLoaded(Source source, LoadDefinition load) {
    for (Pii.Entry entry : source.configuredPii().entries()) {
      PiiTag asked = entry.tag();
      if (!entry.isPlain() && load.pii().tags().stream().noneMatch(tag -> fulfils(tag, asked))) {
        throw Problem.of(
                ErrorCode.INVALID_CONFIG,
                "A load fills '%s', so this tag of its column '%s' would have no effect.",
                source.name(),
                asked.column())
            .at(entry.location())
            .withHint("Move it to 'pii' in the load, at " + load.location() + ".")
            .toException();
      }
    }
  }

  private static boolean fulfils(PiiTag tag, PiiTag asked) {
    return tag.column().equalsIgnoreCase(asked.column())
        && (asked.mask() == null || asked.mask() == tag.mask())
        && (asked.subject() == null || asked.subject().equals(tag.subject()));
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
