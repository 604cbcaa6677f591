package dev.weir.ops.drill;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a drill is asked to do. It chooses for itself where a value is null.
 *
 * @param load null for each load that has a table
 * @param column the number that is renamed, rescaled and retyped
 * @param category the column of which one value goes missing
 */
public record DrillRequest(
    @Nullable String load,
    List<Fault> faults,
    @Nullable String column,
    @Nullable String category) {}
