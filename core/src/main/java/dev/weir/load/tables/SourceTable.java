package dev.weir.load.tables;

import dev.weir.engine.Session;
import java.util.List;
import java.util.Optional;

/** A table of another system, as it was when it was opened. */
public interface SourceTable {
  /** The version that the load asks for, or else the newest. */
  Version chosen();

  /** A version by its {@link Version#id}, unless the table has forgotten it. */
  Optional<Version> find(String id);

  /** One state of the table. */
  interface Version {
    /** Differs between a table and one that was made later in its place. */
    String tableId();

    String id();

    /** What people call it, such as {@code sales version 7}. */
    String label();

    /** A text that changes when the columns do. */
    String schema();

    List<SourceColumn> columns(Session session);

    List<TableFile> files(Session session);
  }
}
