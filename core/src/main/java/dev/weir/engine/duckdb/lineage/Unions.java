package dev.weir.engine.duckdb.lineage;

import dev.weir.engine.duckdb.tree.Trees;
import dev.weir.engine.lineage.Influence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts the columns of the branches of a set operation together. */
final class Unions {
  private Unions() {}

  static Shape byPosition(List<Shape> branches) {
    List<Field> fields = new ArrayList<>();
    Shape first = branches.get(0);
    for (Field field : first.fields()) {
      int position = fields.size();
      boolean placed = fields.stream().noneMatch(Field::isOpen) && !field.isOpen();
      List<Value> values = new ArrayList<>(List.of(field.value()));
      for (Shape other : branches.subList(1, branches.size())) {
        values.add(placed ? other.at(position) : first.at(position));
      }
      fields.add(field.holding(Value.all(values)));
    }
    return new Shape(fields, rows(branches));
  }

  static Shape byName(List<Shape> branches) {
    Map<String, Field> fields = new LinkedHashMap<>();
    for (Shape branch : branches) {
      for (Field field : branch.fields()) {
        fields.computeIfAbsent(
            Trees.folded(field.name()),
            name ->
                new Field(
                    field.name(),
                    Value.all(branches.stream().map(each -> share(each, field)).toList())));
      }
    }
    return new Shape(List.copyOf(fields.values()), rows(branches));
  }

  /** A branch whose columns are not all known may or may not have one of some name. */
  private static Value share(Shape branch, Field field) {
    return branch
        .listed(field.name())
        .orElseGet(
            () ->
                branch.fields().stream()
                    .filter(other -> other.mayHold(field.name()))
                    .findFirst()
                    .map(Field::whole)
                    .orElse(Value.CONSTANT));
  }

  /** The later branches only take rows away. */
  static Shape difference(List<Shape> branches) {
    List<Value> compared = new ArrayList<>();
    branches.forEach(branch -> compared.addAll(Field.values(branch.fields())));
    return new Shape(
        branches.get(0).fields(), rows(branches).and(Value.all(compared).then(Influence.FILTER)));
  }

  private static Value rows(List<Shape> branches) {
    return Value.all(branches.stream().map(Shape::rows).toList());
  }
}
