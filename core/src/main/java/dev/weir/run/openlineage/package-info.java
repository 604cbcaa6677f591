/** Tells an OpenLineage consumer what a run has read and written. */
@NullMarked
package dev.weir.run.openlineage;

import org.jspecify.annotations.NullMarked;
