/** The time and the bytes that nodes have used, by day. */
@NullMarked
package dev.weir.lake.usage;

import org.jspecify.annotations.NullMarked;
