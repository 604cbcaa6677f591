package dev.weir.model.lineage;

import dev.weir.base.RelationName;
import dev.weir.engine.SqlException;
import dev.weir.load.source.Field;
import dev.weir.project.context.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The lake as a node's template sees it in one kind of build. A relation that is not built yet is
 * described by its lineage, with every column as text.
 */
public final class TemplateLake implements Warehouse {
  private final Warehouse lake;
  private final RelationName own;
  private final Function<String, Optional<List<String>>> columns;
  private final Build build;
  private boolean lacking;

  /** Whether the node's own table is there, whatever the lake has. */
  public enum Build {
    FIRST,
    LATER
  }

  /**
   * @param columns the names of the columns of a query that does not bind, if they can be told
   */
  public TemplateLake(
      Warehouse lake,
      RelationName own,
      Build build,
      Function<String, Optional<List<String>>> columns) {
    this.lake = lake;
    this.own = own;
    this.build = build;
    this.columns = columns;
  }

  /** Whether the template has asked for the columns of something that is not built. */
  boolean wasLacking() {
    return lacking;
  }

  @Override
  public Optional<Entry> find(RelationName name) {
    if (!name.equals(own)) {
      return lake.find(name);
    }
    return build == Build.FIRST ? Optional.empty() : Optional.of(new Entry(own, Kind.TABLE));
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
