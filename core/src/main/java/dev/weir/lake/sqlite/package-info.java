/** The catalog's database: the connection to it and the versions of its tables. */
@NullMarked
package dev.weir.lake.sqlite;

import org.jspecify.annotations.NullMarked;
