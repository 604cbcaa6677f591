package dev.weir.engine.duckdb.lineage;

import dev.weir.engine.duckdb.tree.Trees;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.Edge;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * A column of a query, or all of those whose names cannot be told.
 *
 * @param table what the FROM clause calls its table, in lower case; empty if nothing
 * @param excluded in lower case, the names that a field which is {@link #isOpen} does not stand for
 */
record Field(String name, Value value, String table, Set<String> excluded) {
  Field(String name, Value value) {
    this(name, value, "", Set.of());
  }

  static Field open(Value value) {
    return new Field(ColumnLineage.ANY, value);
  }

  static List<Value> values(List<Field> fields) {
    return fields.stream().map(Field::whole).toList();
  }

  boolean isOpen() {
    return name.equals(ColumnLineage.ANY);
  }

  boolean isNamed(String other) {
    return !isOpen() && name.equalsIgnoreCase(other);
  }

  boolean mayHold(String column) {
    return isOpen() && !excluded.contains(Trees.folded(column));
  }

  /** Its value, for something that is made of every column that it stands for. */
  Value whole() {
    return isOpen() ? Value.unknown(whyOpen()) : value;
  }

  String whyOpen() {
    return value.sources().stream()
        .map(Edge::column)
        .filter(column -> column.name().equals(ColumnLineage.ANY))
        .min(Comparator.naturalOrder())
        .map(column -> "the columns of " + column.relation() + " are not known yet")
        .orElse(Objects.requireNonNullElse(value.unknown(), "its columns depend on the data"));
  }

  Field named(String other) {
    return new Field(other, value, table, excluded);
  }

  Field holding(Value other) {
    return new Field(name, other, table, excluded);
  }

  Field in(String alias) {
    return new Field(name, value, Trees.folded(alias), excluded);
  }

  Field excluding(Collection<String> names) {
    Set<String> more = new HashSet<>(excluded);
    names.forEach(each -> more.add(Trees.folded(each)));
    return new Field(name, value, table, more);
  }
}
