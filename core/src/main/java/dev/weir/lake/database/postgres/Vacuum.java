package dev.weir.lake.database.postgres;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.database.Backend;
import dev.weir.lake.database.Statement;
import dev.weir.lake.locks.Pause;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Rewrites tables, so that their files no longer hold deleted rows. */
record Vacuum(Backend backend, PostgresSession session) {
  private static final int LOOKS = 50;
  private static final Duration LOOK_AGAIN = Duration.ofMillis(100);

  /**
   * The transactions that began before a given one, and for which old rows would be copied along.
   */
  private static final String OLDER =
      """
      SELECT count(*) FROM pg_stat_activity
      WHERE datname = current_database() AND pid <> pg_backend_pid()
        AND greatest(age(backend_xmin), age(backend_xid)) > age((? % 4294967296)::text::xid)
      """;

  private static final String FILES =
      "SELECT pg_relation_filenode(to_regclass(name)) FROM unnest(string_to_array(?, ',')) AS name";

  /** False if old rows had to stay. The server passes over a table that is not this user's. */
  boolean run(List<String> tables) {
    String names = String.join(",", tables);
    boolean isAlone = awaitOlderTransactions();
    List<Long> before = numbers(FILES, names);
    try {
      // The planner's statistics hold sample values.
      session.sendPatiently(Statement.of("VACUUM (FULL, ANALYZE) " + names));
    } catch (SQLException failure) {
      throw session.url().problem(failure);
    }
    if (!Collections.disjoint(before, numbers(FILES, names))) {
      throw Problem.of(
              ErrorCode.CATALOG_ERROR,
              "Only their owner can take deleted rows out of the tables in %s.",
              session.url())
          .withHint("Run `weir forget --resume` as that user.")
          .toException();
    }
    return isAlone;
  }

  private boolean awaitOlderTransactions() {
    long now = numbers("SELECT txid_snapshot_xmax(txid_current_snapshot())").get(0);
    for (int look = 0; look < LOOKS; look++) {
      if (numbers(OLDER, now).get(0) == 0) {
        return true;
      }
      Pause.of(LOOK_AGAIN);
    }
    return false;
  }

  private List<Long> numbers(String query, Object... parameters) {
    return backend.list(Statement.of(query, parameters), row -> row.getLong(1));
  }
}
