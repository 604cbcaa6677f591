package dev.weir.engine.duckdb.trace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.engine.duckdb.tree.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** What the tables of a query stand for: its common table expressions, or else the lake's. */
record Names(Map<String, Supplier<Held>> queries, Function<List<String>, Optional<Held>> lake) {
  Names with(String name, Supplier<Held> query) {
    Map<String, Supplier<Held>> more = new HashMap<>(queries);
    more.put(Trees.folded(name), query);
    return new Names(more, lake);
  }

  /** Empty for what lies outside the lake, such as a file. */
  Optional<Held> find(JsonNode table) {
    List<String> parts = Trees.path(table);
    Supplier<Held> query = parts.size() == 1 ? queries.get(Trees.folded(parts.get(0))) : null;
    return query == null ? lake.apply(parts) : Optional.of(query.get());
  }
}
