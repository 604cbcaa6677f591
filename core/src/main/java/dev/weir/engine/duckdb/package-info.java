/** The embedded engine: one in-memory DuckDB for each run. */
@NullMarked
package dev.weir.engine.duckdb;

import org.jspecify.annotations.NullMarked;
