/** Times whole processes over generated data, checks their answers, and prints a table. */
@NullMarked
package dev.weir.benchmark;

import org.jspecify.annotations.NullMarked;
