/** Spark as an engine: sessions that run SQL over staged tables, through Spark Connect. */
@NullMarked
package dev.weir.connectors.spark;

import org.jspecify.annotations.NullMarked;
