/** A parsed project in the form of dbt's manifest.json. */
@NullMarked
package dev.weir.project.artifacts;

import org.jspecify.annotations.NullMarked;
