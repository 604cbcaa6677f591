package dev.weir.engine.duckdb.lineage;

import dev.weir.engine.duckdb.tree.Trees;
import dev.weir.engine.lineage.ColumnName;
import dev.weir.engine.lineage.Edge;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the names in an expression can mean.
 *
 * @param outer that of the query around a subquery
 * @param queries the common table expressions
 * @param aliases the items of the select list so far, which give way to columns
 * @param locals what comes before any column, such as the parameters of a lambda
 */
record Scope(
    @Nullable Scope outer,
    Map<String, Supplier<Shape>> queries,
    From from,
    Map<String, Value> aliases,
    Map<String, Value> locals) {
  static final Scope TOP = new Scope(null, Map.of(), From.NOTHING, Map.of(), Map.of());

  /** That of a query within this one. */
  Scope inner(From tables) {
    return new Scope(this, queries, tables, new HashMap<>(), Map.of());
  }

  Scope withQuery(String name, Supplier<Shape> query) {
    Map<String, Supplier<Shape>> more = new HashMap<>(queries);
    more.put(Trees.folded(name), query);
    return new Scope(outer, more, from, aliases, locals);
  }

  Scope withLocals(Map<String, Value> names) {
    Map<String, Value> more = new HashMap<>(locals);
    more.putAll(names);
    return new Scope(outer, queries, from, aliases, more);
  }

  /** A column, a field of one, or a table's whole row. Empty if the name means nothing. */
  Optional<Value> find(List<String> parts) {
    Optional<Value> certain = certain(parts);
    if (certain.isPresent()) {
      return certain;
    }
    String name = parts.get(0);
    Value alias = aliases.get(Trees.folded(name));
    Optional<Value> other =
        Optional.ofNullable(alias)
            .or(() -> row(name))
            .map(value -> fieldOf(value, parts, 1))
            .or(() -> outer == null ? Optional.empty() : outer.find(parts));
    Optional<Value> unlisted = from.star().find(name).map(value -> fieldOf(value, parts, 1));
    if (unlisted.isEmpty() || other.isEmpty()) {
      return unlisted.or(() -> other);
    }
    if (alias == null && parts.size() > 1) {
      return other;
    }
    // An item that is made from the column of its own name proves that there is one.
    return alias != null && columns(alias).containsAll(columns(unlisted.get()))
        ? unlisted
        : Optional.of(
            Value.unknown("what " + name + " means depends on columns that are not known yet"));
  }

  private Optional<Value> certain(List<String> parts) {
    Value local = locals.get(Trees.folded(parts.get(0)));
    if (local != null) {
      return Optional.of(fieldOf(local, parts, 1));
    }
    Optional<Value> bare = from.star().listed(parts.get(0)).or(() -> from.hidden("", parts.get(0)));
    // The table's name may follow those of a database and a schema.
    for (int index = 0; index < Math.min(bare.isPresent() ? 1 : 3, parts.size() - 1); index++) {
      String alias = Trees.folded(parts.get(index));
      String name = parts.get(index + 1);
      Optional<Value> column =
          Optional.ofNullable(from.tables().get(alias))
              .flatMap(table -> table.find(name))
              .or(() -> from.hidden(alias, name));
      if (column.isPresent()) {
        return Optional.of(fieldOf(column.get(), parts, index + 2));
      }
    }
    return bare.map(value -> fieldOf(value, parts, 1));
  }

  private Optional<Value> row(String alias) {
    return Optional.ofNullable(from.tables().get(Trees.folded(alias)))
        .map(table -> Value.struct(table.fields()));
  }

  private static Value fieldOf(Value struct, List<String> parts, int first) {
    Value value = struct;
    for (String part : parts.subList(first, parts.size())) {
      value = value.field(part);
    }
    return value;
  }

  private static List<ColumnName> columns(Value value) {
    return value.sources().stream().map(Edge::column).toList();
  }
}
