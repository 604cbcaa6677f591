/** The local disk: making new files durable, and telling its failures. */
@NullMarked
package dev.weir.lake.disk;

import org.jspecify.annotations.NullMarked;
