package dev.weir.engine;

/**
 * Runs SQL over one set of lake relations. Each is readable as {@code <database>.<schema>.<name>},
 * in the state that it has when a statement starts. Thread-safe.
 */
public interface Engine extends AutoCloseable {
  /** Opens an independent connection, with its own temporary tables. The caller closes it. */
  Session session();

  @Override
  void close();
}
