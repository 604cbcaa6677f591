package dev.weir.project.manifest;

import dev.weir.project.yaml.Yaml;
import org.jspecify.annotations.Nullable;

/**
 * A column as a properties file describes it. Its config holds its tags and its meta.
 *
 * @param properties its entry, with its constraints and {@code quote}
 */
public record Column(
    String name, String description, @Nullable String dataType, Config config, Yaml properties) {}
