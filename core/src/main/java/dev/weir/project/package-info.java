/** Floor 2: turns the files of a dbt project into an immutable manifest, and its nodes into SQL. */
@NullMarked
package dev.weir.project;

import org.jspecify.annotations.NullMarked;
