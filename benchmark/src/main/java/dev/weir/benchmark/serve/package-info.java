/** How soon a running server answers, and how soon it publishes a file that lands. */
@NullMarked
package dev.weir.benchmark.serve;

import org.jspecify.annotations.NullMarked;
