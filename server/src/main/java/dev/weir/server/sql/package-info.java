/** Queries from the web, within their limits. */
@NullMarked
package dev.weir.server.sql;

import org.jspecify.annotations.NullMarked;
