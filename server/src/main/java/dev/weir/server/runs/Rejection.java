package dev.weir.server.runs;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code weir reject} takes. */
public record Rejection(
    @JsonPropertyDescription("Only these files. With none, every file that was held.")
        List<String> files,
    @Nullable String reason) {}
