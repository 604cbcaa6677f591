/** Injects faults into a copy of a pipeline, and measures what its checks catch and cost. */
@NullMarked
package dev.weir.ops.drill;

import org.jspecify.annotations.NullMarked;
