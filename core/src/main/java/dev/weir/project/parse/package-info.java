/** Reads the files of each package into nodes, and links them into a manifest. */
@NullMarked
package dev.weir.project.parse;

import org.jspecify.annotations.NullMarked;
