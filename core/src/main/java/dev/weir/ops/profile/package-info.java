/** Describes the values of a table, for {@code weir profile}. */
@NullMarked
package dev.weir.ops.profile;

import org.jspecify.annotations.NullMarked;
