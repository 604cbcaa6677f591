/** Floor 0: the problems, events and names that every other package speaks in. */
@NullMarked
package dev.weir.base;

import org.jspecify.annotations.NullMarked;
