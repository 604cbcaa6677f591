package dev.weir.lake.alerts;

import dev.weir.lake.database.Database;
import java.util.HashSet;
import java.util.Set;

/** The digests of the keys that one target's data alerts have told of. They never expire. */
public record SentKeys(Database database, String target) {
  public Set<String> of(String alert) {
    return new HashSet<>(
        database.list(
            "SELECT digest FROM weir_alerted_keys WHERE target = ? AND alert = ?",
            row -> row.getString(1),
            target,
            alert));
  }

  /**
   * @param message the id of the message that has the key's row, or empty if it was passed over
   */
  public void add(String alert, String digest, String message) {
    database.execute(
        "INSERT INTO weir_alerted_keys VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        target,
        alert,
        digest,
        message);
  }

  /** The state of its table that an alert has last been through, or empty. */
  public String mark(String alert) {
    return database
        .first(
            "SELECT mark FROM weir_alert_marks WHERE target = ? AND alert = ?",
            row -> row.getString(1),
            target,
            alert)
        .orElse("");
  }

  public void setMark(String alert, String mark) {
    database.execute(
        """
        INSERT INTO weir_alert_marks VALUES (?, ?, ?)
        ON CONFLICT (target, alert) DO UPDATE SET mark = excluded.mark
        """,
        target,
        alert,
        mark);
  }

  /** Drops the undelivered messages of data alerts, and makes their keys new again. */
  void takeBackUndelivered() {
    String undelivered =
        "FROM weir_outbox WHERE target = ? AND event = 'DATA' AND state <> 'DELIVERED'";
    database.execute(
        "DELETE FROM weir_alerted_keys WHERE message IN (SELECT id " + undelivered + ")", target);
    database.execute("DELETE " + undelivered, target);
    database.execute("DELETE FROM weir_alert_marks WHERE target = ?", target);
  }
}
