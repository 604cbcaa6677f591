/** Finds a load's files, unpacks them, and remembers which have been loaded. */
@NullMarked
package dev.weir.load.files;

import org.jspecify.annotations.NullMarked;
