/** Floor 1: Jinja templates with Python's values. Nothing here knows of dbt. */
@NullMarked
package dev.weir.jinja;

import org.jspecify.annotations.NullMarked;
