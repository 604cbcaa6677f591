/** The catalog's database: the connection to it and the versions of its tables. */
@NullMarked
package dev.weir.lake.database;

import org.jspecify.annotations.NullMarked;
