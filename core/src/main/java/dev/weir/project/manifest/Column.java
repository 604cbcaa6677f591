package dev.weir.project.manifest;

import org.jspecify.annotations.Nullable;
import dev.weir.project.yaml.Yaml;
/**
 * A column as a properties file describes it. Its config holds its tags and its meta.
 *
 * @param properties its entry, with its constraints and {@code quote}
 */
public record Column(
    String name, String description, @Nullable String dataType, Config config, Yaml properties) {}
