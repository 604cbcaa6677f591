/** Floor 5: the operations other than a run. */
@NullMarked
package dev.weir.ops;

import org.jspecify.annotations.NullMarked;
