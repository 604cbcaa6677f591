package dev.weir.engine;

import dev.weir.engine.trace.Tracer;
import dev.weir.lake.LakeTable;

/**
 * A session of the engine in Weir's own process, which reads this machine's files. What it {@link
 * #setAside sets aside} also has the hidden column {@code file_row_number}.
 */
public interface EmbeddedSession extends Session {
  /** Begins to trace rows. Call it once for a session. */
  Tracer tracer();

  /** The means by which the statements of hooks and macros run in this session. */
  Scripting scripting();

  /**
   * A query of the rows of a table that another state of it lacks, going by where they lie and not
   * by their values. Files that both have, with the same deletes, are not read.
   */
  String rowsNotIn(LakeTable table, LakeTable other);

  @Override
  default Names names() {
    return scripting();
  }
}
