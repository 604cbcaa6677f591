/** Resolves, locks and installs the packages that a project lists. */
@NullMarked
package dev.weir.project.packages;

import org.jspecify.annotations.NullMarked;
