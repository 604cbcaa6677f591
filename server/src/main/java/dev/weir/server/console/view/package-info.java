/** What the templates are given, and the helpers that they format it with. */
@NullMarked
package dev.weir.server.console.view;

import org.jspecify.annotations.NullMarked;
