package dev.weir.lake;

import dev.weir.lake.database.Database;
import java.time.Instant;
import java.util.List;

/** The latest reports of each load's drills. The lake gives no meaning to their text. */
public final class DrillLog {
  private static final int KEPT_FOR_A_LOAD = 10;

  private final Database database;

  /** One drill of one load. */
  public record Entry(String load, Instant time, String user, String report) {}

  DrillLog(Database database) {
    this.database = database;
  }

  /** Stores some reports, and drops each load's oldest past the limit. */
  public void add(List<Entry> entries) {
    database.write(() -> entries.forEach(this::store));
  }

  private void store(Entry entry) {
    database.execute(
        """
        INSERT INTO weir_drills (position, node, drilled_at, actor, report)
        SELECT coalesce(max(position), 0) + 1, ?, ?, ?, ? FROM weir_drills
        """,
        entry.load(),
        entry.time().toString(),
        entry.user(),
        entry.report());
    database.execute(
        """
        DELETE FROM weir_drills WHERE node = ? AND position NOT IN
          (SELECT position FROM weir_drills WHERE node = ? ORDER BY position DESC LIMIT ?)
        """,
        entry.load(),
        entry.load(),
        KEPT_FOR_A_LOAD);
  }

  /** Newest first. */
  public List<Entry> list() {
    return database.list(
        "SELECT node, drilled_at, actor, report FROM weir_drills ORDER BY position DESC",
        row ->
            new Entry(
                row.getString(1),
                Instant.parse(row.getString(2)),
                row.getString(3),
                row.getString(4)));
  }
}
