/** What a run and a query cost after many small runs. */
@NullMarked
package dev.weir.benchmark.upkeep;

import org.jspecify.annotations.NullMarked;
