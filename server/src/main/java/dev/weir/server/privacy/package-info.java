/** What a viewer may not see, and what they see instead. */
@NullMarked
package dev.weir.server.privacy;

import org.jspecify.annotations.NullMarked;
