/** Chooses what a drawing of the project's graph shows, so that it stays small enough to read. */
@NullMarked
package dev.weir.server.graph;

import org.jspecify.annotations.NullMarked;
