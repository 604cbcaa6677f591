package dev.weir.project.manifest;

import org.jspecify.annotations.Nullable;

/** A column as a properties file describes it. Its config holds its tags and its meta. */
public record Column(String name, String description, @Nullable String dataType, Config config) {}
