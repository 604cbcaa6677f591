/**
 * Runs a query one select at a time, noting which rows each row is made from, and walks back along
 * those notes.
 */
@NullMarked
package dev.weir.engine.duckdb.trace;

import org.jspecify.annotations.NullMarked;
