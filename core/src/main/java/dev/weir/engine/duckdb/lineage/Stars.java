package dev.weir.engine.duckdb.lineage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Sql;
import dev.weir.engine.SqlException;
import dev.weir.engine.duckdb.tree.Syntax;
import dev.weir.engine.duckdb.tree.Trees;
import dev.weir.engine.lineage.Influence;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Expands stars and COLUMNS. The engine itself applies a pattern or a lambda to the names. */
record Stars(Syntax syntax, BiFunction<JsonNode, Scope, Value> values) {
  List<Field> fields(JsonNode star, Scope scope) {
    List<Field> fields = candidates(star, scope);
    if (star.has("expr")) {
      return picked(Trees.without(star, "alias"), fields);
    }
    List<Field> given = new ArrayList<>();
    List<String> taken = new ArrayList<>(Trees.texts(star.path("exclude_list")));
    star.path("replace_list").forEach(entry -> taken.add(entry.path("key").asText()));
    star.path("rename_list").forEach(entry -> taken.add(entry.at("/key/column").asText()));
    for (Field field : fields) {
      if (field.isOpen()) {
        given.add(field.excluding(taken).excluding(qualifiedExclusions(star, field)));
      } else {
        edited(field, star, scope).ifPresent(given::add);
      }
    }
    // What REPLACE and RENAME name is there, even in a table whose columns are not known.
    Shape shape = new Shape(fields, Value.CONSTANT);
    for (String name : new LinkedHashSet<>(taken)) {
      if (shape.listed(name).isEmpty()) {
        shape
            .find(name)
            .flatMap(value -> edited(new Field(name, value), star, scope))
            .ifPresent(given::add);
      }
    }
    return given;
  }

  /** The columns of a star's table, or the fields of its struct. */
  List<Field> candidates(JsonNode star, Scope scope) {
    if (!star.has("relation_name")) {
      return scope.from().star().fields();
    }
    String name = star.path("relation_name").asText();
    Shape table = scope.from().tables().get(Trees.folded(name));
    if (table != null) {
      return table.fields();
    }
    Value struct = scope.find(List.of(name)).orElse(Value.unknown("there is no table " + name));
    return struct.fields().isEmpty()
        ? List.of(Field.open(struct.then(Influence.TRANSFORMED)))
        : struct.fields();
  }

  /** Those of some fields that an item selects by their names. */
  List<Field> picked(JsonNode item, List<Field> fields) {
    List<Field> picked = new ArrayList<>();
    Shape shape = new Shape(fields, Value.CONSTANT);
    Optional<List<String>> names = names(item, fields);
    for (String name : names.orElse(List.of())) {
      shape.listed(name).ifPresent(value -> picked.add(new Field(name, value)));
    }
    fields.stream().filter(Field::isOpen).findFirst().ifPresent(picked::add);
    return names.isEmpty() && picked.isEmpty()
        ? Shape.unknown("the columns that its star selects cannot be told").fields()
        : picked;
  }

  /** What an item calls its columns, over a table of some fields. Empty if it does not bind. */
  Optional<List<String>> names(JsonNode item, List<Field> fields) {
    String columns =
        fields.stream()
            .filter(field -> !field.isOpen())
            .map(field -> "null as " + Sql.identifier(field.name()))
            .distinct()
            .collect(Collectors.joining(", "));
    JsonNode unqualified = item.deepCopy();
    unqualified
        .findParents("relation_name")
        .forEach(star -> ((ObjectNode) star).remove("relation_name"));
    try {
      String select = syntax.print(Trees.select(List.of(unqualified), Trees.node("EMPTY")));
      return Optional.of(syntax.names(select + " from (select " + columns + ")"));
    } catch (SqlException refused) {
      return Optional.empty();
    }
  }

  private Optional<Field> edited(Field field, JsonNode star, Scope scope) {
    if (Trees.texts(star.path("exclude_list")).stream().anyMatch(field::isNamed)
        || qualifiedExclusions(star, field).stream().anyMatch(field::isNamed)) {
      return Optional.empty();
    }
    Field edited = field;
    for (JsonNode entry : star.path("replace_list")) {
      if (field.isNamed(entry.path("key").asText())) {
        edited = new Field(entry.path("key").asText(), values.apply(entry.path("value"), scope));
      }
    }
    for (JsonNode entry : star.path("rename_list")) {
      if (field.isNamed(entry.at("/key/column").asText()) && isOf(entry.path("key"), field)) {
        edited = edited.named(entry.path("value").asText());
      }
    }
    return Optional.of(edited);
  }

  private static List<String> qualifiedExclusions(JsonNode star, Field field) {
    return star.path("qualified_exclude_list")
        .valueStream()
        .filter(name -> isOf(name, field))
        .map(name -> name.path("column").asText())
        .toList();
  }

  private static boolean isOf(JsonNode name, Field field) {
    return !name.has("table")
        || field.table().isEmpty()
        || Trees.folded(name.path("table")).equals(field.table());
  }
}
