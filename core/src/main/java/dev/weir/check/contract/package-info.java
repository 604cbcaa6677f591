/** Holds a model to its contract: its columns, and its constraints. */
@NullMarked
package dev.weir.check.contract;

import org.jspecify.annotations.NullMarked;
