package dev.weir.server.console.view;

import dev.weir.server.catalog.TableEntry;
import dev.weir.server.graph.Diagram;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The graph of a project, or a part of it.
 *
 * @param part names the part; empty for the whole
 * @param tables all that can be gone to
 */
public record GraphView(
    Diagram diagram, String part, @Nullable TableEntry focus, List<TableEntry> tables) {}
