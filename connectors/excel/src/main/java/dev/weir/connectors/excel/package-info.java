/** Reads and writes the sheets of .xlsx workbooks. */
@NullMarked
package dev.weir.connectors.excel;

import org.jspecify.annotations.NullMarked;
