package dev.weir.engine.duckdb.lineage;

import dev.weir.engine.duckdb.tree.Trees;
import dev.weir.engine.lineage.Influence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a FROM clause gives.
 *
 * @param star the columns of a bare star, where those of USING come once
 * @param tables the columns of each table, by its alias in lower case
 * @param hidden columns that can be named, but that no star gives
 */
record From(Shape star, Map<String, Shape> tables, List<Field> hidden) {
  static final From NOTHING = new From(new Shape(List.of(), Value.CONSTANT), Map.of(), List.of());

  static From of(String alias, Shape shape) {
    Shape own =
        new Shape(shape.fields().stream().map(field -> field.in(alias)).toList(), shape.rows());
    return new From(own, alias.isEmpty() ? Map.of() : Map.of(Trees.folded(alias), own), List.of());
  }

  From beside(From right) {
    List<Field> fields = new ArrayList<>(star.fields());
    fields.addAll(right.star.fields());
    Map<String, Shape> both = new HashMap<>(right.tables);
    both.putAll(tables);
    return new From(
        new Shape(fields, star.rows().and(right.star.rows())),
        both,
        Stream.concat(hidden.stream(), right.hidden.stream()).toList());
  }

  /**
   * The join with another by columns of the same name, which the left side keeps its places for.
   */
  From using(List<String> names, String kind, From right) {
    List<Field> fields = new ArrayList<>(star.fields());
    List<Field> others = new ArrayList<>(right.star.fields());
    List<Value> keys = new ArrayList<>();
    for (String name : names) {
      Value missing = Value.unknown("there is no column " + name + " to join by");
      Value own = star.find(name).orElse(missing);
      Value other = right.star.find(name).orElse(missing);
      keys.add(own.and(other).then(Influence.JOIN));
      Value merged =
          switch (kind) {
            case "RIGHT" -> other;
            case "FULL", "OUTER" -> own.and(other).then(Influence.CHOSEN);
            default -> own;
          };
      if (star.listed(name).isEmpty()) {
        fields.add(new Field(name, merged));
      }
      fields.replaceAll(field -> field.isNamed(name) ? field.holding(merged) : field);
      others.removeIf(field -> field.isNamed(name));
    }
    fields.addAll(others);
    From both = beside(right);
    return new From(
        new Shape(fields, both.star.rows().and(Value.all(keys))), both.tables, both.hidden);
  }

  From alsoRows(Value more) {
    return new From(star.alsoRows(more), tables, hidden);
  }

  /** A hidden column, of any table if the alias is empty. */
  Optional<Value> hidden(String alias, String name) {
    return hidden.stream()
        .filter(field -> field.isNamed(name) && (alias.isEmpty() || field.table().equals(alias)))
        .map(Field::value)
        .findFirst();
  }
}
