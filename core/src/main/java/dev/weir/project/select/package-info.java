/** Turns {@code --select} and {@code --exclude} into a set of nodes. */
@NullMarked
package dev.weir.project.select;

import org.jspecify.annotations.NullMarked;
