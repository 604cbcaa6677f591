/** Finds the rows that stand behind some rows of a relation. */
@NullMarked
package dev.weir.engine.trace;

import org.jspecify.annotations.NullMarked;
