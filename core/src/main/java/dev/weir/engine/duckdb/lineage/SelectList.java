package dev.weir.engine.duckdb.lineage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.engine.duckdb.tree.Syntax;
import dev.weir.engine.duckdb.tree.Trees;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.Influence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The columns that one item of a select list gives, with the names that DuckDB gives them. */
record SelectList(Syntax syntax, Expressions expressions) {
  /** The functions that stand for LIKE and its kin, which after a star test names. */
  private static final Set<String> NAME_TESTS =
      Set.of(
          "~~",
          "!~~",
          "~~*",
          "!~~*",
          "~~~",
          "regexp_full_match",
          "like_escape",
          "ilike_escape",
          "not_like_escape",
          "not_ilike_escape");

  List<Field> fields(JsonNode item, Scope scope) {
    Stars stars = expressions.stars();
    JsonNode test = Trees.type(item).equals("OPERATOR_NOT") ? item.at("/children/0") : item;
    JsonNode tested = test.at("/arguments/0/expression");
    if (NAME_TESTS.contains(Trees.function(test))
        && Trees.is(tested, "STAR")
        && !tested.path("columns").asBoolean()) {
      return stars.picked(Trees.without(item, "alias"), stars.candidates(tested, scope));
    }
    if (Trees.is(item, "STAR") && !item.has("alias")) {
      return stars.fields(item, scope);
    }
    Optional<JsonNode> columns = columns(item);
    if (columns.isPresent()) {
      return expanded(item, columns.get(), scope);
    }
    if (Trees.function(item).equals("unnest")) {
      return unnested(item, scope);
    }
    return List.of(new Field(name(item), expressions.value(item, scope)));
  }

  String name(JsonNode item) {
    if (item.has("alias")) {
      return item.path("alias").asText();
    }
    JsonNode parts = item.path("column_names");
    return parts.isEmpty()
        ? syntax
            .print(Trees.select(List.of(item), Trees.node("EMPTY")))
            .substring("SELECT ".length())
        : parts.path(parts.size() - 1).asText();
  }

  /** The COLUMNS that makes one item into several. One that is unpacked makes arguments instead. */
  private static Optional<JsonNode> columns(JsonNode node) {
    if (Trees.is(node, "STAR")) {
      return Optional.of(node).filter(star -> star.path("columns").asBoolean());
    }
    return Trees.type(node).equals("OPERATOR_UNPACK")
        ? Optional.empty()
        : Trees.operands(node).stream().flatMap(operand -> columns(operand).stream()).findFirst();
  }

  private List<Field> expanded(JsonNode item, JsonNode star, Scope scope) {
    List<Field> columns = expressions.stars().fields(star, scope);
    List<String> names = List.of();
    if (item.has("alias")) {
      JsonNode aliased = Trees.without(star).set("alias", item.path("alias"));
      names =
          expressions
              .stars()
              .names(aliased, expressions.stars().candidates(star, scope))
              .orElse(names);
    }
    List<Field> fields = new ArrayList<>();
    int listed = 0;
    for (Field column : columns) {
      Value value =
          expressions.value(item, scope.withLocals(Map.of(ColumnLineage.ANY, column.value())));
      if (column.isOpen()) {
        fields.add(column.holding(item.has("alias") ? column.whole() : value));
      } else {
        fields.add(new Field(listed < names.size() ? names.get(listed++) : column.name(), value));
      }
    }
    return fields;
  }

  /** Of a list it gives the elements, and of a struct a column for each field. */
  private List<Field> unnested(JsonNode call, Scope scope) {
    List<JsonNode> arguments = Trees.arguments(call);
    Value given = expressions.all(arguments.stream().limit(1).toList(), scope);
    if (arguments.size() > 1) {
      return List.of(Field.open(given.then(Influence.TRANSFORMED)));
    }
    if (!given.fields().isEmpty()) {
      return given.fields();
    }
    return call.has("alias") || given.element() != null
        ? List.of(new Field(name(call), given.anyElement()))
        : List.of(Field.open(given.anyElement()));
  }
}
