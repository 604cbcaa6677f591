/** Reports where tables, columns and rows come from, and where they go. */
@NullMarked
package dev.weir.ops.lineage;

import org.jspecify.annotations.NullMarked;
