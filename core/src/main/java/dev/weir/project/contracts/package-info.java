/** Reads the data contracts under {@code contracts/}, and binds each to its model. */
@NullMarked
package dev.weir.project.contracts;

import org.jspecify.annotations.NullMarked;
