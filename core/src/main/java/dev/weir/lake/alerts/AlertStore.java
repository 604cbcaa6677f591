package dev.weir.lake.alerts;

import dev.weir.base.Alert;
import dev.weir.base.Json;
import dev.weir.base.Rows;
import dev.weir.lake.database.Database;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What the alerts of one project and target keep in the catalog.
 *
 * @param target names both, since projects that share a lake have channels of their own
 */
public record AlertStore(Database database, String target) {
  /**
   * A run whose end is yet to be told of.
   *
   * @param retried whether another run follows if it fails
   */
  public record Watched(String run, boolean retried) {}

  public Outbox outbox() {
    return new Outbox(database, target);
  }

  public SentKeys keys() {
    return new SentKeys(database, target);
  }

  /** Runs the other methods that write. The work may be begun more than once. */
  public void write(Runnable statements) {
    database.write(statements);
  }

  /** Oldest first. */
  public List<Incident> incidents() {
    return database.list(
        "SELECT incident FROM weir_incidents WHERE target = ? ORDER BY opened_at, id",
        row -> Json.read(row.getString(1), Incident.class),
        target);
  }

  public void put(Incident incident) {
    remove(incident);
    database.execute(
        "INSERT INTO weir_incidents VALUES (?, ?, ?, ?)",
        target,
        incident.id(),
        incident.openedAt().toEpochMilli(),
        Json.write(incident));
  }

  public void remove(Incident incident) {
    database.execute(
        "DELETE FROM weir_incidents WHERE target = ? AND id = ?", target, incident.id());
  }

  /** Notes that a run is about to start, so that its end is told of even if it is killed. */
  public void watch(Watched run, Instant now) {
    database.execute(
        "INSERT INTO weir_watched_runs VALUES (?, ?, ?, ?)",
        run.run,
        target,
        now.toEpochMilli(),
        run.retried);
  }

  /** The watched runs that have a record, oldest first. */
  public List<Watched> watched() {
    return database.list(
        """
        SELECT run_id, retried FROM weir_watched_runs JOIN weir_runs ON id = run_id
        WHERE target = ? ORDER BY position
        """,
        row -> new Watched(row.getString(1), row.getLong(2) != 0),
        target);
  }

  /** False if another process has already taken the run. */
  public boolean unwatch(String run) {
    boolean watched = database.number("SELECT 1 FROM weir_watched_runs WHERE run_id = ?", run) > 0;
    database.execute("DELETE FROM weir_watched_runs WHERE run_id = ?", run);
    return watched;
  }

  /** Drops what had ended by some time, for all targets. */
  public static void expire(Database database, Instant cutoff) {
    // To keep nothing is a cutoff at the end of time, which milliseconds cannot count.
    long end = cutoff.equals(Instant.MAX) ? Long.MAX_VALUE : cutoff.toEpochMilli();
    database.execute("DELETE FROM weir_outbox WHERE state <> 'PENDING' AND next_at <= ?", end);
    database.execute(
        "DELETE FROM weir_watched_runs WHERE watched_at <= ? AND run_id NOT IN (SELECT id FROM weir_runs)",
        end);
  }

  /**
   * Takes people out of the alerts of all targets. A data alert's rows do not say whose they are,
   * so those that still wait are made anew from the tables.
   */
  public static void scrub(Database database, UnaryOperator<String> eraser) {
    UnaryOperator<Alert> scrubbed =
        alert ->
            new Alert(
                alert.event(),
                eraser.apply(alert.title()),
                alert.lines().stream().map(eraser).toList(),
                alert.run(),
                Rows.NONE);
    String targets = "SELECT target FROM weir_outbox UNION SELECT target FROM weir_incidents";
    for (String target : database.list(targets, row -> row.getString(1))) {
      AlertStore store = new AlertStore(database, target);
      store.keys().takeBack("state <> 'DELIVERED'");
      for (Message message : store.outbox().newest(Integer.MAX_VALUE)) {
        database.execute(
            "UPDATE weir_outbox SET recipient = ?, error = ?, alert = ? WHERE id = ?",
            eraser.apply(message.recipient()),
            eraser.apply(message.error()),
            Json.write(scrubbed.apply(message.alert())),
            message.id());
      }
      for (Incident each : store.incidents()) {
        store.put(
            new Incident(
                each.id(),
                eraser.apply(each.scope()),
                each.nodes(),
                each.holds(),
                scrubbed.apply(each.alert()),
                each.openedAt(),
                each.told()));
      }
    }
  }
}
