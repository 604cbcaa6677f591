/** Floor 1: versions of the Iceberg lake, staging changes to it, and publishing them at once. */
@NullMarked
package dev.weir.lake;

import org.jspecify.annotations.NullMarked;
