/** Reads Spark SQL with Spark's own grammar: what it names, and what it depends on. */
@NullMarked
package dev.weir.connectors.spark.sql;

import org.jspecify.annotations.NullMarked;
