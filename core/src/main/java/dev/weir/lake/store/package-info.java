/** Speaks to the object store of a warehouse, tries again, and keeps its files in a local cache. */
@NullMarked
package dev.weir.lake.store;

import org.jspecify.annotations.NullMarked;
