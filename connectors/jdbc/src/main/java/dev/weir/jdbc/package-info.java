/** Connections to the databases that loads read and exports write. */
@NullMarked
package dev.weir.jdbc;

import org.jspecify.annotations.NullMarked;
