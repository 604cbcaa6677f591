/** Reads the text of a template into an immutable tree. Hosts do not use this package. */
@NullMarked
package dev.weir.jinja.syntax;

import org.jspecify.annotations.NullMarked;
