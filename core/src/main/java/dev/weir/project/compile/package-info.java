/** Renders a node into SQL that can be run, and maps it back to the user's files. */
@NullMarked
package dev.weir.project.compile;

import org.jspecify.annotations.NullMarked;
