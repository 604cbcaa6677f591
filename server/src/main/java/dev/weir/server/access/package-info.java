/** Decides who a request is from, and whether it is let in. */
@NullMarked
package dev.weir.server.access;

import org.jspecify.annotations.NullMarked;
