/** Keeps the raw values of masked columns out of all that a load stores or reports. */
@NullMarked
package dev.weir.load.privacy;

import org.jspecify.annotations.NullMarked;
