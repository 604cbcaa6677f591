/** Builds a model by a materialization that the project defines. */
@NullMarked
package dev.weir.model.custom;

import org.jspecify.annotations.NullMarked;
