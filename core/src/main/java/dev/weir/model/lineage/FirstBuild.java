package dev.weir.model.lineage;

import dev.weir.base.RelationName;
import dev.weir.engine.SqlException;
import dev.weir.load.source.Field;
import dev.weir.project.context.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The lake as a node's template sees it when the node is built from the start. A relation that is
 * not built yet is described by its lineage, with every column as text.
 */
public final class FirstBuild implements Warehouse {
  private final Warehouse lake;
  private final RelationName own;
  private final Function<String, Optional<List<String>>> columns;
  private boolean lacking;

  /**
   * @param columns the names of the columns of a query that does not bind, if they can be told
   */
  public FirstBuild(
      Warehouse lake, RelationName own, Function<String, Optional<List<String>>> columns) {
    this.lake = lake;
    this.own = own;
    this.columns = columns;
  }

  /** Whether the template has asked for the columns of something that is not built. */
  boolean wasLacking() {
    return lacking;
  }

  @Override
  public Optional<Entry> find(RelationName name) {
    return name.equals(own) ? Optional.empty() : lake.find(name);
  }

  @Override
  public List<Entry> relations() {
    return lake.relations();
  }

  @Override
  public List<Field> describe(String query) {
    try {
      return lake.describe(query);
    } catch (SqlException unbound) {
      lacking = true;
      return columns.apply(query).orElseThrow(() -> unbound).stream()
          .map(name -> new Field(name, "VARCHAR"))
          .toList();
    }
  }

  @Override
  public Result query(String sql) {
    return lake.query(sql);
  }
}
