package dev.weir.server.runs;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** A run that goes on after the request is answered. */
public record Started(
    @JsonPropertyDescription("Its id, or null while it waits for another run of the same tables.")
        @Nullable String run) {}
