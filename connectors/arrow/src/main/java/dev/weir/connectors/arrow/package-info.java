/** Writes results as Arrow IPC streams. */
@NullMarked
package dev.weir.connectors.arrow;

import org.jspecify.annotations.NullMarked;
