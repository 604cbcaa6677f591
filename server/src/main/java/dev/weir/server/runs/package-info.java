/** The history of runs, and what an operator does about one. */
@NullMarked
package dev.weir.server.runs;

import org.jspecify.annotations.NullMarked;
