/** Measures the guards: how many injected faults they hold, and how many clean deliveries. */
@NullMarked
package dev.weir.benchmark.guards;

import org.jspecify.annotations.NullMarked;
