package dev.weir.server.console.view;

import dev.weir.server.catalog.ColumnLinks;
import dev.weir.server.graph.Diagram;
import org.jspecify.annotations.Nullable;

/**
 * The lineage of one table.
 *
 * @param column the one that the diagram follows; null if it shows tables
 * @param columns null if they have not been worked out
 */
public record LineageView(
    TableView about,
    Diagram diagram,
    @Nullable String column,
    ColumnLinks.@Nullable Table columns) {}
