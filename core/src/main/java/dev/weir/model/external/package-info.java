/** Builds a model as files outside the lake, and a view of them. */
@NullMarked
package dev.weir.model.external;

import org.jspecify.annotations.NullMarked;
