/** Reads delivered files into one table of raw rows, losing none. */
@NullMarked
package dev.weir.load.read;

import org.jspecify.annotations.NullMarked;
