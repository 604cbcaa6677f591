/** Undoes runs, and merges branches: what each would change, and its one commit. */
@NullMarked
package dev.weir.ops.versions;

import org.jspecify.annotations.NullMarked;
