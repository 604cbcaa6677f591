package dev.weir.model.statement;

import dev.weir.engine.TypedRows;

/**
 * What a statement gave. As in DuckDB, a change of rows gives one row with the column {@code
 * Count}.
 *
 * @param rowsAffected the rows that it inserted, updated or deleted; 0 for any other statement
 */
public record StatementResult(TypedRows rows, long rowsAffected) {
  static final StatementResult NONE = new StatementResult(TypedRows.NONE, 0);
}
