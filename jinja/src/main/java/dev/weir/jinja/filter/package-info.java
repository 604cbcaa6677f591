/** Jinja's own filters, tests and global functions. */
@NullMarked
package dev.weir.jinja.filter;

import org.jspecify.annotations.NullMarked;
