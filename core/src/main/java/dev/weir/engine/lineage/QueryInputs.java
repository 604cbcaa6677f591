package dev.weir.engine.lineage;

import dev.weir.base.EngineKind;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the names in a query stand for.
 *
 * @param database the name by which the query calls the lake; null for the one of this run
 * @param schema where a name without a schema is looked for first, as in a view
 * @param columns those of a relation, or empty if there is no such relation. One named {@link
 *     ColumnLineage#ANY} says that there may be more. A type that is not known is an empty text.
 * @param inlined by their names in lower case, common table expressions that count as relations
 * @param engine the one that the query is written for
 */
public record QueryInputs(
    @Nullable String database,
    @Nullable String schema,
    Function<RelationName, Optional<List<Column>>> columns,
    Map<String, RelationName> inlined,
    EngineKind engine) {
  public static QueryInputs of(Function<RelationName, Optional<List<Column>>> columns) {
    return new QueryInputs(null, null, columns, Map.of(), EngineKind.DUCKDB);
  }

  public QueryInputs writtenFor(EngineKind other) {
    return new QueryInputs(database, schema, columns, inlined, other);
  }
}
