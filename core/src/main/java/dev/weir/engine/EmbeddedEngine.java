package dev.weir.engine;

import java.util.Collection;

/** The engine in Weir's own process, whose sessions share macros, types and settings. */
public interface EmbeddedEngine extends Engine {
  @Override
  EmbeddedSession session();

  /**
   * Names the project's other databases, so that listings of the catalog show the namespace {@code
   * <database>__<schema>} as that database's schema.
   */
  void addDatabases(Collection<String> databases);

  /** Whether no statement has changed a setting or made a macro, a type or a temporary table. */
  boolean isPristine();
}
