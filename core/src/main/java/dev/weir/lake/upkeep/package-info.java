/** Keeping a lake in order: expiry, the sweep of files, and relocation. */
@NullMarked
package dev.weir.lake.upkeep;

import org.jspecify.annotations.NullMarked;
