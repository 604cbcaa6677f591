/** Jobs: what they stand at, what people ask of them, and how one firing is carried out. */
@NullMarked
package dev.weir.jobs;

import org.jspecify.annotations.NullMarked;
