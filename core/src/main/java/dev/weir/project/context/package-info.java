/** What the template of a node can see and call. */
@NullMarked
package dev.weir.project.context;

import org.jspecify.annotations.NullMarked;
