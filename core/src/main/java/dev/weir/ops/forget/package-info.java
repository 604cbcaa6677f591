/** Erases people from every state of the lake, and from all that Weir keeps beside it. */
@NullMarked
package dev.weir.ops.forget;

import org.jspecify.annotations.NullMarked;
