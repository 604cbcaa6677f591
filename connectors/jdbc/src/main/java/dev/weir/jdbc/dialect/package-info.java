/** What differs from one database to the next: drivers, types, streaming and faults. */
@NullMarked
package dev.weir.jdbc.dialect;

import org.jspecify.annotations.NullMarked;
