/** The suite that loads the same rows from every kind of source. */
@NullMarked
package dev.weir.benchmark.sources;

import org.jspecify.annotations.NullMarked;
