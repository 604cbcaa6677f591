/** Refusals that several stages share: what is not supported yet, and what is defined twice. */
@NullMarked
package dev.weir.project.refusal;

import org.jspecify.annotations.NullMarked;
