/** Joins the Jinja interpreter to a project: its errors, YAML values, vars and data functions. */
@NullMarked
package dev.weir.project.template;

import org.jspecify.annotations.NullMarked;
