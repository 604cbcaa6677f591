/** Iceberg's metadata of one table or view, and changes to it that are held in memory. */
@NullMarked
package dev.weir.lake.iceberg;

import org.jspecify.annotations.NullMarked;
