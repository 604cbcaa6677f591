package dev.weir.load.source;

import dev.weir.engine.Session;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Path;

/** Writes rows to a table of another database. The {@code jdbc} module provides it. */
public interface DatabaseExport {
  /** What becomes of a table that is there already. One that is not is made. */
  enum IfExists {
    FAIL,
    REPLACE,
    APPEND
  }

  /**
   * @param destination a mapping as in a load's {@code from}: {@code jdbc} and {@code table}, and
   *     perhaps {@code user}, {@code password}, {@code properties} and {@code driver}
   * @param query the rows, for the session
   * @param scratchDirectory where they lie for a while
   */
  record Request(Yaml destination, IfExists ifExists, String query, Path scratchDirectory) {}

  /** Writes every row, and returns how many, or throws and leaves the table as it was. */
  long write(Request request, Session session, Access access);
}
