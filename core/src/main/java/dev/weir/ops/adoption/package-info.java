/** Adopts the tables that another program has made, and compares Weir's with them. */
@NullMarked
package dev.weir.ops.adoption;

import org.jspecify.annotations.NullMarked;
