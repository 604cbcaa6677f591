/** The commands and flags, and the reading of a command line into a value. */
@NullMarked
package dev.weir.cli.arguments;

import org.jspecify.annotations.NullMarked;
