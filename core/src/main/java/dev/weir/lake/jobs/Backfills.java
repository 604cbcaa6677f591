package dev.weir.lake.jobs;

import dev.weir.base.Age;
import dev.weir.lake.database.Database;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** The backfills of one project and target. The caller provides the transaction of each change. */
public final class Backfills {
  private final Database database;
  private final String scope;

  Backfills(Database database, String scope) {
    this.database = database;
    this.scope = scope;
  }

  /** Newest first. */
  public List<Backfill> list() {
    return database.list(
        "SELECT * FROM weir_backfills WHERE scope = ? ORDER BY created_at DESC, id",
        row ->
            new Backfill(
                row.getString("id"),
                row.getString("job"),
                JobRows.slot(row),
                Age.parse(row.getString("step")).orElseThrow(),
                ZoneId.of(row.getString("zone")),
                Backfill.Driver.valueOf(row.getString("driver")),
                row.getString("actor"),
                Instant.ofEpochMilli(row.getLong("created_at"))),
        scope);
  }

  public Optional<Backfill> find(String id) {
    return list().stream().filter(backfill -> backfill.id().equals(id)).findFirst();
  }

  /** Stores a backfill, in the place of any with its id. */
  public void put(Backfill backfill) {
    database.execute("DELETE FROM weir_backfills WHERE scope = ? AND id = ?", scope, backfill.id());
    new JobRows(database, scope, backfill.job())
        .insert(
            """
            INSERT INTO weir_backfills
              (id, starts, ends, step, zone, driver, actor, created_at, scope, job)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """,
            backfill.id(),
            backfill.range().start(),
            backfill.range().end(),
            backfill.step().toString(),
            backfill.zone().getId(),
            backfill.driver(),
            backfill.user(),
            backfill.createdAt());
  }

  /** No further piece of it is begun. */
  public void end(Backfill backfill) {
    new JobRows(database, scope, backfill.job())
        .change("UPDATE weir_backfills SET driver = 'NOBODY' WHERE id = ? AND", backfill.id());
  }
}
