/** Python's operators, subscripts, formatting and the methods of its built-in types. */
@NullMarked
package dev.weir.jinja.builtin;

import org.jspecify.annotations.NullMarked;
