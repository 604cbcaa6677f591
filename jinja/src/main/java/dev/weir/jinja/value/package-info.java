/** Python's values as templates see them, and the interfaces by which a host adds its own. */
@NullMarked
package dev.weir.jinja.value;

import org.jspecify.annotations.NullMarked;
