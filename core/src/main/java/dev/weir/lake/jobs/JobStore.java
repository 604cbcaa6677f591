package dev.weir.lake.jobs;

import dev.weir.lake.database.Database;
import dev.weir.lake.refs.Line;
import dev.weir.lake.upkeep.Owners;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The jobs of one project and target on one line. Whatever changes a job is done inside a
 * transaction, so that servers which share the catalog never act on the same reading.
 */
public final class JobStore {
  private final Database database;
  private final Line line;
  private final String scope;

  /**
   * Stands for all that a scheduler's decisions rest on in the catalog, at the cost of one query.
   *
   * @param jobs by name, the revision of each job of which anything is remembered
   * @param lake moves with every commit, approval and rejection
   */
  public record Pulse(Map<String, Long> jobs, long lake) {}

  public JobStore(Database database, Owners.Owner owner, Line line) {
    this.database = database;
    this.line = line;
    this.scope = owner.project() + "/" + line.id() + "/" + owner.target();
  }

  /** A name for a lock that no other project, target or line has. */
  public String lockName(String subject) {
    return "jobs " + scope + " " + subject;
  }

  /** Whether anyone has the lock of a subject. */
  public boolean isHeld(String subject) {
    return database.locks().isHeld(lockName(subject));
  }

  /** The open firing for which a run was the last to be begun. */
  public Optional<Firing> openFiringOf(String run) {
    return database.first(
        "SELECT * FROM weir_firings WHERE scope = ? AND settled = 0 AND run_id = ?",
        Firings::read,
        scope,
        run);
  }

  /** One job, whether or not anything is remembered of it. */
  public StoredJob job(String name) {
    return new StoredJob(new JobRows(database, scope, name));
  }

  public Backfills backfills() {
    return new Backfills(database, scope);
  }

  public Pulse pulse() {
    Map<String, Long> revisions = new TreeMap<>();
    database
        .list(
            """
            SELECT job, revision FROM weir_jobs WHERE scope = ?
            UNION ALL SELECT '', (SELECT coalesce(max(id), 0) FROM weir_commits WHERE line = ?)
              + (SELECT coalesce(max(position), 0) FROM weir_decisions)
            """,
            row -> Map.entry(row.getString(1), row.getLong(2)),
            scope,
            line.id())
        .forEach(entry -> revisions.put(entry.getKey(), entry.getValue()));
    return new Pulse(revisions, Objects.requireNonNull(revisions.remove("")));
  }

  /** Runs queries that all see one state. */
  public <T> T read(Supplier<T> queries) {
    return database.read(queries);
  }

  /** Runs statements as the only writer. They may be run again, so they change nothing else. */
  public <T> T writeAndGet(Supplier<T> statements) {
    return database.writeAndGet(statements);
  }

  public void write(Runnable statements) {
    database.write(statements);
  }

  /**
   * Follows a rollback, inside its transaction: the firings that some runs published are no longer
   * so, and those that they rolled back are published again. It holds for every project and target.
   */
  public void reverse(List<String> undone, String rollback) {
    new Reversal(database, Set.copyOf(undone), rollback).apply();
  }

  /**
   * Drops the firings and backfills that ended before a time, inside the caller's transaction. A
   * firing stays while its run can be rolled back. Published windows are never forgotten.
   */
  public static void expire(Database database, long beforeMilliseconds) {
    database.execute(
        """
        DELETE FROM weir_firings WHERE settled = 1 AND coalesce(tried_at, due_at) <= ?
          AND coalesce(turned_by, '') NOT IN (SELECT id FROM weir_runs)
        """,
        beforeMilliseconds);
    database.execute(
        """
        DELETE FROM weir_former_firings WHERE turned_by NOT IN (SELECT id FROM weir_runs)
          AND NOT EXISTS (SELECT 1 FROM weir_firings later
            WHERE later.scope = weir_former_firings.scope AND later.job = weir_former_firings.job
              AND later.starts <= weir_former_firings.ends AND later.ends >= weir_former_firings.starts)
        """);
    database.execute(
        "DELETE FROM weir_backfills WHERE driver <> 'SCHEDULER' AND created_at <= ?",
        beforeMilliseconds);
  }
}
