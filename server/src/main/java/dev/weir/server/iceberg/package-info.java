/** The lake as a read-only Iceberg REST catalog. */
@NullMarked
package dev.weir.server.iceberg;

import org.jspecify.annotations.NullMarked;
