/** Follows columns through the syntax tree of one query, by DuckDB's rules for names. */
@NullMarked
package dev.weir.engine.duckdb.lineage;

import org.jspecify.annotations.NullMarked;
