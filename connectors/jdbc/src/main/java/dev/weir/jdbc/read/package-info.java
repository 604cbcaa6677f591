/** Reads a table or a query, whole or by a cursor. */
@NullMarked
package dev.weir.jdbc.read;

import org.jspecify.annotations.NullMarked;
