/** The one YAML reader: values that know their file and line, with typed getters. */
@NullMarked
package dev.weir.project.yaml;

import org.jspecify.annotations.NullMarked;
