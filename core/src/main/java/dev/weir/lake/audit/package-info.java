/** The log of who did what to the lake. */
@NullMarked
package dev.weir.lake.audit;

import org.jspecify.annotations.NullMarked;
