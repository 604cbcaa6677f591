/** Runs on the cluster, with only Iceberg at hand: a catalog that opens metadata files by name. */
@NullMarked
package dev.weir.connectors.spark.catalog;

import org.jspecify.annotations.NullMarked;
