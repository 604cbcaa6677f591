package dev.weir.project.manifest;

import dev.weir.base.Location;
import org.jspecify.annotations.Nullable;

/**
 * The files that define a node. Paths have forward slashes.
 *
 * @param file the defining file within its package: dbt's {@code original_file_path}
 * @param path dbt's {@code path}: for a model, its file below the model path. Compiled SQL is
 *     written under this name
 * @param propertiesFile the YAML file, within its package, that describes the node
 */
public record Origin(
    Location location, String file, String path, @Nullable String propertiesFile) {}
