/** Where the columns of a query come from, as values. */
@NullMarked
package dev.weir.engine.lineage;

import org.jspecify.annotations.NullMarked;
