/** The operations that keep a lake in order: maintain, backup and restore. */
@NullMarked
package dev.weir.ops.upkeep;

import org.jspecify.annotations.NullMarked;
