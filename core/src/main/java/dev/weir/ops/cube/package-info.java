/** Slices, pivots and drills down in a cube, by looking up its rows and never by adding them. */
@NullMarked
package dev.weir.ops.cube;

import org.jspecify.annotations.NullMarked;
