/** Reads dbt_project.yml, profiles.yml and weir.yml, without parsing any model. */
@NullMarked
package dev.weir.project.settings;

import org.jspecify.annotations.NullMarked;
