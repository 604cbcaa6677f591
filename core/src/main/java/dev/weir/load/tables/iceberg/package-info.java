/** Reads Iceberg tables of other writers as sources. */
@NullMarked
package dev.weir.load.tables.iceberg;

import org.jspecify.annotations.NullMarked;
