/** A whole lake as a folder or an archive: writing one, and putting one back. */
@NullMarked
package dev.weir.lake.backup;

import org.jspecify.annotations.NullMarked;
