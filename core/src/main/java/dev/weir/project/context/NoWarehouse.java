package dev.weir.project.context;

import dev.weir.base.RelationName;
import java.util.List;
import java.util.Optional;

/** The warehouse while a project is parsed: it has nothing, and does nothing. */
public final class NoWarehouse implements Warehouse {
  @Override
  public Optional<Entry> find(RelationName name) {
    return Optional.empty();
  }

  @Override
  public List<Entry> relations() {
    return List.of();
  }

  @Override
  public List<Field> describe(String query) {
    return List.of();
  }

  @Override
  public Result query(String sql) {
    return Result.EMPTY;
  }
}
