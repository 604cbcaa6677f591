/** The lake's commits, and the branches, tags, runs and times that name them. */
@NullMarked
package dev.weir.lake.refs;

import org.jspecify.annotations.NullMarked;
