package dev.weir.model.lineage;

import dev.weir.engine.lineage.QueryInputs;
import dev.weir.engine.lineage.QueryLineage;

/** The SQL that a relation of the lake was last built by, and its lineage. */
public record StoredQuery(String sql, QueryInputs inputs, QueryLineage lineage) {}
