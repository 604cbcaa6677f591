/** What is known of each table, from the project and the lake, without a value of any row. */
@NullMarked
package dev.weir.server.catalog;

import org.jspecify.annotations.NullMarked;
