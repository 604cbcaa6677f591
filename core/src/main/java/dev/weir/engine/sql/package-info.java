/** Reads and edits SQL text as tokens, for the statements that DuckDB gives no syntax tree of. */
@NullMarked
package dev.weir.engine.sql;

import org.jspecify.annotations.NullMarked;
