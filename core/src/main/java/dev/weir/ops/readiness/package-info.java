/** Finds what a project lacks before it can be trusted in production. */
@NullMarked
package dev.weir.ops.readiness;

import org.jspecify.annotations.NullMarked;
