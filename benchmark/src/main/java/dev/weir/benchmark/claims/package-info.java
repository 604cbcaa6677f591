/** The suite that builds four years of medical claims, and then one more week. */
@NullMarked
package dev.weir.benchmark.claims;

import org.jspecify.annotations.NullMarked;
