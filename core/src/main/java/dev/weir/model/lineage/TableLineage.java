package dev.weir.model.lineage;

import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.engine.lineage.Steadiness;
import java.util.List;
import java.util.TreeSet;

/**
 * Where the columns of one table or view come from.
 *
 * @param query with one entry for each column that the relation has. Those of a table that is not
 *     {@link Kind#isDerived derived} have no sources.
 */
public record TableLineage(RelationName name, Kind kind, QueryLineage query) {
  static TableLineage ofSource(RelationName name, List<Column> columns) {
    List<ColumnLineage> own =
        columns.stream()
            .map(
                column ->
                    new ColumnLineage(column.name(), new TreeSet<>(), null, Steadiness.STEADY))
            .toList();
    return new TableLineage(
        name, Kind.SOURCE, new QueryLineage(own, new TreeSet<>(), new TreeSet<>(), null));
  }

  /** What fills a relation. */
  public enum Kind {
    /** A load, a seed, a statement or another program. */
    SOURCE,
    TABLE,
    VIEW,
    /** A model that is part of the queries that read it. */
    EPHEMERAL;

    public boolean isDerived() {
      return this != SOURCE;
    }
  }
}
