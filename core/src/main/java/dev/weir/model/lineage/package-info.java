/** Follows columns from relation to relation, through a lake or a project. */
@NullMarked
package dev.weir.model.lineage;

import org.jspecify.annotations.NullMarked;
