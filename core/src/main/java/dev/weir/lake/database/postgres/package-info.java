/** PostgreSQL as the catalog's database: one session, its batches and its locks. */
@NullMarked
package dev.weir.lake.database.postgres;

import org.jspecify.annotations.NullMarked;
