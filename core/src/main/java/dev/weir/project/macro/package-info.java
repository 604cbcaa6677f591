/** Finds the macros of a project, its packages and Weir itself, by dbt's rules. */
@NullMarked
package dev.weir.project.macro;

import org.jspecify.annotations.NullMarked;
