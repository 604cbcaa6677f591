/** What a parsed project is: its nodes and the graph between them, all immutable. */
@NullMarked
package dev.weir.project.manifest;

import org.jspecify.annotations.NullMarked;
