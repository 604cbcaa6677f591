package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.loads.Retain;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import java.util.Optional;

/** Refuses a {@code retain} that cannot be read, or stands on a node that stores no rows. */
final class RetainChecks {
  private RetainChecks() {}

  static void check(RelationNode node) {
    Optional<Retain> retain = node.retain();
    if (retain.isPresent() && node instanceof Model model && !storesRows(model)) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "'%s' is materialized as %s, and has no rows of its own to delete.",
              node.name(),
              model.materializationName())
          .at(retain.get().column().location())
          .withHint("Set 'retain' on the tables that it reads, or materialize it as a table.")
          .toException();
    }
  }

  private static boolean storesRows(Model model) {
    return switch (model.materialization()) {
      case TABLE, INCREMENTAL, CUSTOM -> true;
      case VIEW, EPHEMERAL, EXTERNAL, TABLE_FUNCTION -> false;
    };
  }
}
