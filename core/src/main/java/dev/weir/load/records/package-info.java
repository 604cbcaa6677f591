/** Turns JSON texts and Avro records into rows, for files and messages alike. */
@NullMarked
package dev.weir.load.records;

import org.jspecify.annotations.NullMarked;
