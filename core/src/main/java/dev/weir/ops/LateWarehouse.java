package dev.weir.ops;

import dev.weir.base.RelationName;
import dev.weir.load.source.Field;
import dev.weir.project.context.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Asks for another engine only once a template runs SQL, so that most compile with no cluster.
 *
 * @param lake tells which relations there are
 */
record LateWarehouse(Warehouse lake, Supplier<Warehouse> engine) implements Warehouse {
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
    return engine.get().describe(query);
  }

  @Override
  public Result query(String sql) {
    return engine.get().query(sql);
  }

  @Override
  public void execute(String sql) {
    engine.get().execute(sql);
  }
}
