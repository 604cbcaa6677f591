/** The raw rows that any source gives to a load. */
@NullMarked
package dev.weir.load.rows;

import org.jspecify.annotations.NullMarked;
