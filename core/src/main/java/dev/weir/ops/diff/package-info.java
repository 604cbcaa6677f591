/** Compares two states of the lake: their columns, row counts and rows. */
@NullMarked
package dev.weir.ops.diff;

import org.jspecify.annotations.NullMarked;
