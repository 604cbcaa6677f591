/** Turns each strategy of an incremental model into a write. */
@NullMarked
package dev.weir.model.incremental;

import org.jspecify.annotations.NullMarked;
