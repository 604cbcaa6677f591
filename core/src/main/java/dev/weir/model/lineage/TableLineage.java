package dev.weir.model.lineage;

import dev.weir.base.RelationName;
import dev.weir.engine.lineage.QueryLineage;

/**
 * Where the columns of one table or view come from.
 *
 * @param query with one entry for each column that the relation has. Those of a table that is not
 *     {@link Kind#isDerived derived} have no sources.
 */
public record TableLineage(RelationName name, Kind kind, QueryLineage query) {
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
