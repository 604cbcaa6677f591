/** How requests are read and answered, whatever they are about. */
@NullMarked
package dev.weir.server.http;

import org.jspecify.annotations.NullMarked;
