/** The JSON API, and its OpenAPI description. */
@NullMarked
package dev.weir.server.api;

import org.jspecify.annotations.NullMarked;
