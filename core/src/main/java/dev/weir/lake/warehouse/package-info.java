/** Reads, writes, lists and deletes the files of tables, wherever their locations say they are. */
@NullMarked
package dev.weir.lake.warehouse;

import org.jspecify.annotations.NullMarked;
