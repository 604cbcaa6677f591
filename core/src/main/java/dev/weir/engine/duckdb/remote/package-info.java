/** Lets DuckDB, which reads only from a disk, scan tables whose files are in an object store. */
@NullMarked
package dev.weir.engine.duckdb.remote;

import org.jspecify.annotations.NullMarked;
