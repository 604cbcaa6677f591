/** The project and the lake, kept at hand between requests. */
@NullMarked
package dev.weir.server.state;

import org.jspecify.annotations.NullMarked;
