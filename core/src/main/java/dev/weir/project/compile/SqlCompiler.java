package dev.weir.project.compile;

import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.SqlNode;

/** Renders nodes into SQL. Several threads may use one compiler at once. */
public final class SqlCompiler {
  /** The node's query, with the ephemeral models that it reads put in front as CTEs. */
  public CompiledSql compile(SqlNode node, Warehouse warehouse) {
    throw new UnsupportedOperationException();
  }
}
