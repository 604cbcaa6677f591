package dev.weir.project.compile;

import dev.weir.base.EngineKind;
import dev.weir.base.Location;
import dev.weir.base.RelationName;
import dev.weir.load.source.Field;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.Node;
import dev.weir.project.relation.RelationObject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A unit test's inputs as common table expressions. They also stand before each query that the
 * model's macros run, so those see the given rows and columns and never the lake's.
 */
final class UnitInputs implements Warehouse {
  private final Map<String, String> queries;
  private final Warehouse lake;
  private final EngineKind engine;
  private final Map<String, String> namesById = new HashMap<>();
  private final Map<String, CompiledSql> tables = new LinkedHashMap<>();

  /**
   * @param queries the query of each given input, by its id
   */
  UnitInputs(Map<String, String> queries, Warehouse lake, EngineKind engine) {
    this.engine = engine;
    this.queries = queries;
    this.lake = lake;
  }

  boolean isGiven(Node node) {
    return queries.containsKey(node.id());
  }

  /** The name of a node's expression. One that is not given gets its query from {@code other}. */
  String name(Node node, Supplier<CompiledSql> other) {
    if (!namesById.containsKey(node.id())) {
      String given = queries.get(node.id());
      CompiledSql query =
          given == null ? other.get() : CompiledSql.of(given, offset -> node.location(), engine);
      String name =
          RelationObject.ephemeral(node.definition().name() + "_" + tables.size())
              .on(engine)
              .render();
      namesById.put(node.id(), name);
      tables.put(name, query);
    }
    return Objects.requireNonNull(namesById.get(node.id()));
  }

  CompiledSql before(CompiledSql query) {
    return query.withCommonTables(tables);
  }

  private String before(String sql) {
    return tables.keySet().stream().anyMatch(sql::contains)
        ? before(CompiledSql.of(sql, offset -> Location.of(""), engine)).text()
        : sql;
  }

  @Override
  public Optional<Entry> find(RelationName name) {
    return lake.find(name);
  }

  @Override
  public List<Entry> relations() {
    return lake.relations();
  }

  @Override
  public List<Field> describe(String query) {
    return lake.describe(before(query));
  }

  @Override
  public Result query(String sql) {
    return lake.query(before(sql));
  }
}
