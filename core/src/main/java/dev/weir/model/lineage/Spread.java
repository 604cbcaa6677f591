package dev.weir.model.lineage;

import dev.weir.engine.lineage.ColumnName;
import dev.weir.engine.lineage.Edge;
import java.util.SortedSet;

/**
 * Where the values of some columns end up.
 *
 * @param columns the first ones too, as copies of themselves. A column is there once for each way
 *     in which it {@link dev.weir.engine.lineage.Influence#carriesValue carries} the values.
 * @param unknown the columns that may hold them for all that is known: those of unknown origin in a
 *     relation that reads one with the values, and what is made of those
 */
public record Spread(SortedSet<Edge> columns, SortedSet<ColumnName> unknown) {}
