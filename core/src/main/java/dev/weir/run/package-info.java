/** Floor 5: executes a plan, from taking its locks to publishing. */
@NullMarked
package dev.weir.run;

import org.jspecify.annotations.NullMarked;
