/** The suite of projects with many small models, where the cost of each node is what counts. */
@NullMarked
package dev.weir.benchmark.models;

import org.jspecify.annotations.NullMarked;
