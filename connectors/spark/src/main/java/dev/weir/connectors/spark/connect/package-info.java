/** Sessions on a Spark Connect server: their settings, their cancelling and their errors. */
@NullMarked
package dev.weir.connectors.spark.connect;

import org.jspecify.annotations.NullMarked;
