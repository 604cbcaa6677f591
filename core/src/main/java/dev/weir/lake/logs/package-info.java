/** What runs say while they go, and the requests to stop them, where every process can see both. */
@NullMarked
package dev.weir.lake.logs;

import org.jspecify.annotations.NullMarked;
