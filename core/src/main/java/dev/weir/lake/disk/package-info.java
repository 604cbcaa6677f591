/** The local disk: making new files durable, deleting unused ones, and locks. */
@NullMarked
package dev.weir.lake.disk;

import org.jspecify.annotations.NullMarked;
