/** The list of forgotten people, and the receipts of their erasures. */
@NullMarked
package dev.weir.lake.erasure;

import org.jspecify.annotations.NullMarked;
