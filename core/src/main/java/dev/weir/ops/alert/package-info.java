/** The operations on alerts: what is open, sending, and what a server repeats. */
@NullMarked
package dev.weir.ops.alert;

import org.jspecify.annotations.NullMarked;
