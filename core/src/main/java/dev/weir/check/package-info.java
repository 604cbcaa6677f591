/** Floor 4: turns data into findings. */
@NullMarked
package dev.weir.check;

import org.jspecify.annotations.NullMarked;
