/** Summarises each delivery, and compares it with the deliveries that were accepted before. */
@NullMarked
package dev.weir.load.guard;

import org.jspecify.annotations.NullMarked;
