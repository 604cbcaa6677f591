/** Runs on the cluster: functions that give the values which the embedded engine would. */
@NullMarked
package dev.weir.connectors.spark.function;

import org.jspecify.annotations.NullMarked;
