package dev.weir.lake.alerts;

import dev.weir.base.Alert;
import dev.weir.base.Rows;
import java.time.Instant;
import java.util.UUID;

/**
 * An alert on its way to one place.
 *
 * @param id the same in every attempt, so that a receiver can drop a second copy
 * @param channel empty for the mail of a data alert
 * @param recipient empty but for a data alert
 * @param alert once delivered, it has no rows
 * @param nextAt when it is tried next, or when it was delivered or given up
 * @param error why the last attempt failed, or empty
 */
public record Message(
    String id,
    String channel,
    String recipient,
    Alert alert,
    State state,
    int attempts,
    Instant createdAt,
    Instant nextAt,
    String error) {

  /** About three days of them, for a server that tries as soon as it may. */
  public static final int MOST_ATTEMPTS = 80;

  /** Where a message stands. The names are stored, so none is renamed. */
  public enum State {
    PENDING,
    DELIVERED,
    FAILED
  }

  public static Message of(String channel, String recipient, Alert alert, Instant now) {
    return new Message(
        UUID.randomUUID().toString(), channel, recipient, alert, State.PENDING, 0, now, now, "");
  }

  public Message withoutRows() {
    Alert bare = new Alert(alert.event(), alert.title(), alert.lines(), alert.run(), Rows.NONE);
    return new Message(id, channel, recipient, bare, state, attempts, createdAt, nextAt, error);
  }

  /** After one more attempt. */
  public Message tried(State outcome, Instant next, String cause) {
    Alert kept = outcome == State.DELIVERED ? withoutRows().alert : alert;
    return new Message(id, channel, recipient, kept, outcome, attempts + 1, createdAt, next, cause);
  }
}
