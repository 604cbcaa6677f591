/** What the catalog remembers of jobs: their firings, published windows, backfills and pauses. */
@NullMarked
package dev.weir.lake.jobs;

import org.jspecify.annotations.NullMarked;
