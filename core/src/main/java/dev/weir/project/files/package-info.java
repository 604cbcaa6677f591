/** Finds the files of a package, and matches paths and names against wildcards. */
@NullMarked
package dev.weir.project.files;

import org.jspecify.annotations.NullMarked;
