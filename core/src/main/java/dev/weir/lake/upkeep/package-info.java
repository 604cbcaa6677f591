/** Keeping a lake in order: expiry, the sweep of files, relocation and backups. */
@NullMarked
package dev.weir.lake.upkeep;

import org.jspecify.annotations.NullMarked;
