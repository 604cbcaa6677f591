/** The types of columns, which have DuckDB's names on every engine, and how Iceberg stores them. */
@NullMarked
package dev.weir.engine.types;

import org.jspecify.annotations.NullMarked;
