/** Decides where each typed row goes, and writes it there. */
@NullMarked
package dev.weir.load.settle;

import org.jspecify.annotations.NullMarked;
