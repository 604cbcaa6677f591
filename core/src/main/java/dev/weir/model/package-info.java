/** Floor 4: turns a model into a write. */
@NullMarked
package dev.weir.model;

import org.jspecify.annotations.NullMarked;
