/** Shows tables to Spark, and has it write Iceberg's files without committing them. */
@NullMarked
package dev.weir.connectors.spark.storage;

import org.jspecify.annotations.NullMarked;
