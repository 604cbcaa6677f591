/** The outbox, and what alerts have to remember. */
@NullMarked
package dev.weir.lake.alerts;

import org.jspecify.annotations.NullMarked;
