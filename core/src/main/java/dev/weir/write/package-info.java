/** Floor 3: applies a query's rows to a staged table. */
@NullMarked
package dev.weir.write;

import org.jspecify.annotations.NullMarked;
