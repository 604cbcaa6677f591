/** Floor 3: decides what a run does, in what order, and what may be published, as values. */
@NullMarked
package dev.weir.plan;

import org.jspecify.annotations.NullMarked;
