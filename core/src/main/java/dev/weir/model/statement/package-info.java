/** Runs the statements that users write, and stages what they change. */
@NullMarked
package dev.weir.model.statement;

import org.jspecify.annotations.NullMarked;
