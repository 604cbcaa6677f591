/** What loads need of Spark: their SQL, and Weir's own readers as its tasks. */
@NullMarked
package dev.weir.connectors.spark.load;

import org.jspecify.annotations.NullMarked;
