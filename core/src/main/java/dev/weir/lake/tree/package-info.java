/** A relation's tree of Iceberg files: what it reaches, and writing it anew with other files. */
@NullMarked
package dev.weir.lake.tree;

import org.jspecify.annotations.NullMarked;
