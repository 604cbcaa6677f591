/** Finds each column's type, and casts raw values to it without changing any. */
@NullMarked
package dev.weir.load.typing;

import org.jspecify.annotations.NullMarked;
