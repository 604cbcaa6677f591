/** Locks that end with their holder, wherever the catalog is. */
@NullMarked
package dev.weir.lake.locks;

import org.jspecify.annotations.NullMarked;
