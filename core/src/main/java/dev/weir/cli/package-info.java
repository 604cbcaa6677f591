/** Floor 6: reads a command line, calls one operation, and shows its events. */
@NullMarked
package dev.weir.cli;

import org.jspecify.annotations.NullMarked;
