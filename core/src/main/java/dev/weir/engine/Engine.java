package dev.weir.engine;

import java.util.Collection;

/**
 * Runs SQL over one set of lake relations. Each is readable as {@code <database>.<schema>.<name>},
 * in the state that it has when a statement starts. Thread-safe.
 */
public interface Engine extends AutoCloseable {
  /** Opens an independent connection, with its own temporary tables. The caller closes it. */
  Session session();

  /**
   * Names the project's other databases, so that listings of the catalog show the namespace {@code
   * <database>__<schema>} as that database's schema.
   */
  void addDatabases(Collection<String> databases);

  /** Whether no statement has changed a setting or made a macro, a type or a temporary table. */
  boolean isPristine();

  @Override
  void close();
}
