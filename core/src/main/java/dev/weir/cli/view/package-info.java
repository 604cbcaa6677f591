/** What a person sees: progress, tables, findings and problems, in a terminal or a log. */
@NullMarked
package dev.weir.cli.view;

import org.jspecify.annotations.NullMarked;
