/** Floor 4: turns deliveries and seeds into staged rows, each of them counted. */
@NullMarked
package dev.weir.load;

import org.jspecify.annotations.NullMarked;
