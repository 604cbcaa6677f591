package dev.weir.lake.logs;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One line of a run's log.
 *
 * @param node the name of the node that it is about, if any
 * @param text may quote values of rows, and holds no secret
 */
public record LogEntry(Instant time, Level level, @Nullable String node, String text) {
  /** How much an entry matters. The names are stored, so none is renamed. */
  public enum Level {
    INFO,
    WARNING,
    ERROR
  }
}
