package dev.weir.server.runs;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code weir approve} takes. */
public record Approval(
    @JsonPropertyDescription("Only these checks, guards or files. With none, every finding.")
        List<String> findings,
    @JsonPropertyDescription("The guard learns nothing, and holds the like again.") boolean once,
    @JsonPropertyDescription("Each renamed column's old name, with its new one.")
        Map<String, String> renames,
    @Nullable String reason) {}
