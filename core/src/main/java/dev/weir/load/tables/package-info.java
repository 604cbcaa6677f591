/** Loads the versions of a table that is a list of Parquet files, whatever its format. */
@NullMarked
package dev.weir.load.tables;

import org.jspecify.annotations.NullMarked;
