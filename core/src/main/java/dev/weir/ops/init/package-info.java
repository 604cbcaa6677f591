/** Writes a new project: the starter, or an example with its generated data. */
@NullMarked
package dev.weir.ops.init;

import org.jspecify.annotations.NullMarked;
