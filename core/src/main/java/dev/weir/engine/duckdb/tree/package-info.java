/** Reads and builds the syntax trees that DuckDB's json_serialize_sql gives. */
@NullMarked
package dev.weir.engine.duckdb.tree;

import org.jspecify.annotations.NullMarked;
