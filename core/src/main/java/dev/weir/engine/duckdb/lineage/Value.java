package dev.weir.engine.duckdb.lineage;

import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.ColumnName;
import dev.weir.engine.lineage.Edge;
import dev.weir.engine.lineage.Influence;
import dev.weir.engine.lineage.Steadiness;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What an expression is made from.
 *
 * @param unknown why it may have more sources
 * @param fields those of a struct, where they are known
 * @param element that of a list, where it is known
 */
record Value(
    Set<Edge> sources,
    @Nullable String unknown,
    Steadiness steadiness,
    List<Field> fields,
    @Nullable Value element) {
  static final Value CONSTANT = of(Set.of(), null, Steadiness.STEADY);
  static final Value VARYING = of(Set.of(), null, Steadiness.VARYING);
  static final Value BY_ARRIVAL = of(Set.of(), null, Steadiness.BY_ARRIVAL);

  private static Value of(Set<Edge> sources, @Nullable String unknown, Steadiness steadiness) {
    return new Value(sources, unknown, steadiness, List.of(), null);
  }

  static Value of(ColumnName column) {
    return of(Set.of(new Edge(column, Influence.COPIED)), null, Steadiness.STEADY);
  }

  static Value unknown(String reason) {
    return of(Set.of(), reason, Steadiness.STEADY);
  }

  static Value struct(List<Field> fields) {
    return all(Field.values(fields)).then(Influence.TRANSFORMED).withFields(fields);
  }

  /** A value that is made from several. Its parts are known only if they all have the same. */
  static Value all(Collection<Value> values) {
    Set<Value> distinct = new LinkedHashSet<>(values);
    if (distinct.size() == 1) {
      return distinct.iterator().next();
    }
    Set<Edge> sources = new HashSet<>();
    String unknown = null;
    Steadiness steadiness = Steadiness.STEADY;
    for (Value value : distinct) {
      sources.addAll(value.sources);
      unknown = unknown == null ? value.unknown : unknown;
      steadiness = steadiness.and(value.steadiness);
    }
    return of(sources, unknown, steadiness);
  }

  Value and(Value other) {
    return all(List.of(this, other));
  }

  /** What is made from this value in some way. */
  Value then(Influence next) {
    return next == Influence.COPIED ? this : mapped(source -> source.then(next));
  }

  /** Of a value that stands for any column, the one for a certain column. */
  Value forColumn(String name) {
    return mapped(
        source ->
            source.column().name().equals(ColumnLineage.ANY)
                ? new Edge(new ColumnName(source.column().relation(), name), source.influence())
                : source);
  }

  Value field(String name) {
    return new Shape(fields, CONSTANT).find(name).orElseGet(() -> then(Influence.TRANSFORMED));
  }

  Value anyElement() {
    return element == null ? then(Influence.TRANSFORMED) : element;
  }

  Value withFields(List<Field> parts) {
    return new Value(sources, unknown, steadiness, parts, null);
  }

  Value withElement(Value part) {
    return new Value(sources, unknown, steadiness, List.of(), part);
  }

  private Value mapped(UnaryOperator<Edge> change) {
    Set<Edge> changed = new HashSet<>();
    sources.forEach(source -> changed.add(change.apply(source)));
    return of(changed, unknown, steadiness);
  }
}
