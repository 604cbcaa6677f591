/** Starts the server, and joins its parts. */
@NullMarked
package dev.weir.server;

import org.jspecify.annotations.NullMarked;
