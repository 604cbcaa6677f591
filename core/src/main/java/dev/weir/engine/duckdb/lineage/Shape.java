package dev.weir.engine.duckdb.lineage;

import dev.weir.engine.duckdb.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The columns of a query or a table.
 *
 * @param rows what decides which rows it has, and in what order
 */
record Shape(List<Field> fields, Value rows) {
  static Shape unknown(String reason) {
    return new Shape(List.of(Field.open(Value.unknown(reason))), Value.unknown(reason));
  }

  Optional<Value> listed(String name) {
    for (Field field : fields) {
      if (field.isNamed(name)) {
        return Optional.of(field.value());
      }
    }
    return Optional.empty();
  }

  /** A column that the SQL takes for granted. Empty if there is certainly none of the name. */
  Optional<Value> find(String name) {
    return listed(name)
        .or(
            () -> {
              List<Field> holders = fields.stream().filter(field -> field.mayHold(name)).toList();
              if (holders.size() > 1) {
                return Optional.of(Value.unknown(holders.get(0).whyOpen()));
              }
              return holders.stream().findFirst().map(field -> field.value().forColumn(name));
            });
  }

  /** The column at a place, counted from 0. */
  Value at(int position) {
    return fields.stream()
        .limit(position + 1L)
        .filter(Field::isOpen)
        .findFirst()
        .map(Field::whole)
        .orElseGet(
            () ->
                position >= 0 && position < fields.size()
                    ? fields.get(position).value()
                    : Value.unknown("there is no column number " + (position + 1)));
  }

  /** With new names for its first columns, and a suffix on each name that recurs. */
  Shape renamed(List<String> names) {
    List<Field> renamed = new ArrayList<>();
    int replaced = 0;
    for (String name : names) {
      renamed.add(new Field(name, at(renamed.size())));
      replaced += replaced < fields.size() && !fields.get(replaced).isOpen() ? 1 : 0;
    }
    renamed.addAll(fields.subList(replaced, fields.size()));
    Set<String> taken = new HashSet<>();
    renamed.replaceAll(
        field -> {
          String name = field.name();
          for (int suffix = 1; !field.isOpen() && !taken.add(Trees.folded(name)); suffix++) {
            name = field.name() + "_" + suffix;
          }
          return field.named(name);
        });
    return new Shape(renamed, rows);
  }

  Shape alsoRows(Value more) {
    return new Shape(fields, rows.and(more));
  }
}
