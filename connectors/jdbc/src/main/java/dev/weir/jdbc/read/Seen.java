package dev.weir.jdbc.read;

import dev.weir.base.Digest;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.load.source.Effect;
import dev.weir.load.source.FeedContext;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows that a load has taken from its source, whatever became of them: for each its {@code
 * identity} and {@code copy}, the {@code generation} of its batch, and two digests that are kept
 * only where they are needed, of its {@code content} and of its cursor value, the {@code place}.
 *
 * <p>What this run has taken waits in files. The session has their list, where it outlasts a lost
 * connection.
 */
final class Seen {
  private static final String NONE =
      "select null::uuid as identity, 0::bigint as copy, null::uuid as content, null::uuid as place,"
          + " 0::bigint as generation where false";

  private final FeedContext context;
  private final String taken;

  Seen(FeedContext context) {
    this.context = context;
    this.taken = "__weir_seen_" + Digest.of(List.of(context.load().name())).substring(0, 16);
    context
        .session()
        .execute(
            "create temp table if not exists %s (generation bigint, rows varchar)"
                .formatted(taken));
  }

  /** Those taken up to a position. */
  String upTo(Position position) {
    List<String> parts = new ArrayList<>(List.of(NONE));
    parts.addAll(context.session().list("select rows from temp.main." + taken, row -> row.text(0)));
    context
        .memory()
        .map(
            table ->
                "from %s where generation not in (select generation from temp.main.%s)"
                    .formatted(table, taken))
        .ifPresent(parts::add);
    return "from (%s) where generation <= %d"
        .formatted(String.join(" union all ", parts), position.generation());
  }

  /**
   * Adds the batch after a position. What a load that has gone back took after it is forgotten.
   *
   * @param rows their identity, copy, content and place
   * @param gone a query of identities to forget
   */
  Effect.Remember add(Position start, String rows, String gone) {
    long generation = start.generation() + 1;
    Session session = context.session();
    String forgotten = session.setAside(gone, RowOrder.IRRELEVANT);
    String file = session.setAside(rows, RowOrder.IRRELEVANT);
    String added = "select *, %d::bigint as generation from %s".formatted(generation, file);
    session.execute(
        "insert into temp.main.%s values (%d, %s)"
            .formatted(taken, generation, Sql.literal(added)));
    return new Effect.Remember(
        added, "generation >= %d or identity in (from %s)".formatted(generation, forgotten));
  }
}
