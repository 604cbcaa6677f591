/** The pages. */
@NullMarked
package dev.weir.server.console;

import org.jspecify.annotations.NullMarked;
