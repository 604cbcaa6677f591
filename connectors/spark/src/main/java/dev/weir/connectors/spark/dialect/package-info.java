/** Spells for Spark the SQL that Weir generates. */
@NullMarked
package dev.weir.connectors.spark.dialect;

import org.jspecify.annotations.NullMarked;
