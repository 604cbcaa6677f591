package dev.weir.project.context;

import dev.weir.base.RelationName;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a template may ask of the lake, and do to it, while it is rendered. For one thread. */
public interface Warehouse {
  /** A table or a view, with its name spelt as it is stored. */
  record Entry(RelationName name, Kind kind) {}

  /** What a relation is. */
  enum Kind {
    TABLE,
    VIEW
  }

  /** A column, with its type as DuckDB writes it. */
  record Field(String name, String type) {}

  /** What a statement gave. The values are those of the engine's {@code TypedRows}. */
  record Result(List<Field> fields, List<List<@Nullable Object>> rows) {
    public static final Result EMPTY = new Result(List.of(), List.of());
  }

  /** Finds a relation in the run's view of the lake, whatever the case of its name. */
  Optional<Entry> find(RelationName name);

  /** Every relation of the lake, in the order of the names. */
  List<Entry> relations();

  /** The columns of a query, which is not run. */
  List<Field> describe(String query);

  /** Runs one or more of the user's statements, and gives the rows of the last. */
  Result query(String sql);

  /** Runs statements whose rows nobody reads. */
  default void execute(String sql) {
    query(sql);
  }
}
