package dev.weir.lake.logs;

import dev.weir.base.Json;
import dev.weir.base.NodeResult;
import dev.weir.base.RunRecord;
import dev.weir.lake.database.Database;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The progress and the remarks of runs. Progress goes once a run has its final record, which says
 * the same, so a quiet run leaves nothing here.
 */
public final class RunLogs {
  private static final String PROGRESS = "PROGRESS";

  private final Database database;

  public RunLogs(Database database) {
    this.database = database;
  }

  /** How far a running run has come, to within a second, or how far a killed one came. */
  public RunProgress progress(String run) {
    return RunProgress.of(
        database.list(
            "SELECT content FROM weir_run_logs WHERE run_id = ? AND kind = ? ORDER BY position",
            row -> Json.read(row.getString(1), RunProgress.class),
            run,
            PROGRESS));
  }

  /** The whole log of a run in any state, oldest first. */
  public List<LogEntry> entries(RunRecord run) {
    return entries(run, UnaryOperator.identity());
  }

  /** The same, with another text for each remark. All else is told from the record. */
  public List<LogEntry> entries(RunRecord run, UnaryOperator<String> shown) {
    List<LogEntry> remarks =
        database.list(
            "SELECT written_at, kind, node, content FROM weir_run_logs"
                + " WHERE run_id = ? AND kind <> ? ORDER BY position",
            row ->
                new LogEntry(
                    Instant.ofEpochMilli(row.getLong(1)),
                    LogEntry.Level.valueOf(row.getString(2)),
                    row.getString(3),
                    shown.apply(row.getString(4))),
            run.id(),
            PROGRESS);
    List<NodeResult> nodes = run.nodes().isEmpty() ? progress(run.id()).finished() : run.nodes();
    return Narration.of(run, nodes, remarks);
  }

  /** Stores remarks, inside the caller's transaction. */
  public void add(String run, List<LogEntry> remarks) {
    remarks.forEach(
        each -> insert(run, each.time(), each.level().name(), each.node(), each.text()));
  }

  /**
   * Stores what a run has done and said since its last report.
   *
   * @param news its {@code steps} are 0 unless the run has made a plan since then
   */
  public void report(String run, Instant now, RunProgress news, List<LogEntry> remarks) {
    database.write(
        () -> {
          add(run, remarks);
          if (!news.equals(RunProgress.NONE)) {
            insert(run, now, PROGRESS, null, Json.write(news));
          }
        });
  }

  /** Drops a run's progress, inside the transaction that stores its final record. */
  public void dropProgress(String run) {
    database.execute("DELETE FROM weir_run_logs WHERE run_id = ? AND kind = ?", run, PROGRESS);
  }

  /** Asks a run to stop, whichever process and machine it is in. It heeds that within a second. */
  public void requestStop(String run, String user, Instant now) {
    database.write(
        () ->
            database.execute(
                "INSERT INTO weir_stops (run_id, actor, requested_at) VALUES (?, ?, ?)"
                    + " ON CONFLICT (run_id) DO NOTHING",
                run,
                user,
                now.toEpochMilli()));
  }

  /** Who has asked a run to stop, if anyone has. */
  public Optional<String> stopper(String run) {
    return database.first(
        "SELECT actor FROM weir_stops WHERE run_id = ?", row -> row.getString(1), run);
  }

  /**
   * Drops what belongs to runs that have no record, inside the caller's transaction. A run that
   * waits for its locks has none yet, so only what is older than a time goes.
   */
  public void expire(long beforeMilliseconds) {
    String gone = "run_id NOT IN (SELECT id FROM weir_runs)";
    database.execute(
        "DELETE FROM weir_run_logs WHERE written_at <= ? AND " + gone, beforeMilliseconds);
    database.execute(
        "DELETE FROM weir_stops WHERE requested_at <= ? AND " + gone, beforeMilliseconds);
  }

  private void insert(
      String run, Instant time, String kind, @Nullable String node, String content) {
    database.execute(
        """
        INSERT INTO weir_run_logs (run_id, position, written_at, kind, node, content)
        SELECT ?, coalesce(max(position), 0) + 1, ?, ?, ?, ? FROM weir_run_logs WHERE run_id = ?
        """,
        run,
        time.toEpochMilli(),
        kind,
        node,
        content.replace('\0', ' '),
        run);
  }
}
