/** The rows of a query as templates see them: the tables of Python's agate. */
@NullMarked
package dev.weir.project.result;

import org.jspecify.annotations.NullMarked;
