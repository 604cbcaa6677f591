/** Floor 2: runs SQL over the lake's relations, and turns queries into Iceberg files. */
@NullMarked
package dev.weir.engine;

import org.jspecify.annotations.NullMarked;
