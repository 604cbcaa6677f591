/** Writes rows to a table, all or nothing. */
@NullMarked
package dev.weir.jdbc.export;

import org.jspecify.annotations.NullMarked;
