/** Writes a table or a query to a file or a database outside the lake, all or nothing. */
@NullMarked
package dev.weir.ops.export;

import org.jspecify.annotations.NullMarked;
