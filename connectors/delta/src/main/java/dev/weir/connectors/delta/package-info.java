/** Reads the log of a Delta table through Delta Kernel, without Hadoop. */
@NullMarked
package dev.weir.connectors.delta;

import org.jspecify.annotations.NullMarked;
