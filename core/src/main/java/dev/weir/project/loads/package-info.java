/** Reads the files under loads/, which say what fills the sources. */
@NullMarked
package dev.weir.project.loads;

import org.jspecify.annotations.NullMarked;
