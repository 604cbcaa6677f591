package dev.weir.jdbc.read;

import dev.weir.base.Digest;
import dev.weir.load.source.Effect;
import dev.weir.load.source.FeedContext;
import java.util.List;

/**
 * The rows that a load has taken from its source, whatever became of them: for each its {@code
 * identity} and {@code copy}, the {@code generation} of its batch, and two digests that are kept
 * only where they are needed, of its {@code content} and of its cursor value, the {@code place}.
 *
 * <p>What this run has taken waits in the session, where it outlasts a lost connection.
 */
final class Seen {
  private final FeedContext context;
  private final String taken;

  Seen(FeedContext context) {
    this.context = context;
    this.taken = "__weir_seen_" + Digest.of(List.of(context.load().name())).substring(0, 16);
    context
        .session()
        .execute(
            "create temp table if not exists %s (identity uuid, copy bigint, content uuid, place uuid, generation bigint)"
                .formatted(taken));
  }

  /** Those taken up to a position. */
  String upTo(Position position) {
    String rows = "from temp.main." + taken;
    String published =
        context
            .memory()
            .map(
                table ->
                    " union all from %s where generation not in (select distinct generation %s)"
                        .formatted(table, rows))
            .orElse("");
    return "from (%s%s) where generation <= %d".formatted(rows, published, position.generation());
  }

  /**
   * Adds the batch after a position. What a load that has gone back took after it is forgotten.
   *
   * @param rows their identity, copy, content and place
   * @param gone a query of identities to forget
   */
  Effect.Remember add(Position start, String rows, String gone) {
    long generation = start.generation() + 1;
    String forgotten = taken + "_gone_" + generation;
    context
        .session()
        .execute(
            "create or replace temp table %s as %s; insert into temp.main.%s select *, %d from (%s)"
                .formatted(forgotten, gone, taken, generation, rows));
    return new Effect.Remember(
        "from temp.main.%s where generation = %d".formatted(taken, generation),
        "generation >= %d or identity in (from temp.main.%s)".formatted(generation, forgotten));
  }
}
