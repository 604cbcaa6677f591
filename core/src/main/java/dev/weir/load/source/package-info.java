/** What a connector implements, and what a load gives it to work with. */
@NullMarked
package dev.weir.load.source;

import org.jspecify.annotations.NullMarked;
