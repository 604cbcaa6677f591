package dev.weir.model.statement;

import dev.weir.engine.TypedRows;
import java.util.List;

/**
 * What a statement gave. As in DuckDB, a change of rows gives one row with the column {@code
 * Count}.
 *
 * @param rowsAffected the rows that it inserted, updated or deleted; 0 for any other statement
 */
public record StatementResult(TypedRows rows, long rowsAffected) {
  static final StatementResult NONE = new StatementResult(new TypedRows(List.of(), List.of()), 0);
}
