/** Turns a snapshot into a write that keeps history. */
@NullMarked
package dev.weir.model.snapshot;

import org.jspecify.annotations.NullMarked;
