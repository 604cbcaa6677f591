package dev.weir.engine.duckdb.lineage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.duckdb.tree.Syntax;
import dev.weir.engine.duckdb.tree.Trees;
import dev.weir.engine.lineage.ColumnName;
import dev.weir.engine.lineage.Influence;
import dev.weir.engine.lineage.QueryInputs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Resolves FROM clauses, and notes the relations that they read. */
final class Tables {
  private static final List<String> JSON_PARTS =
      List.of("key", "value", "type", "atom", "id", "parent", "fullkey", "path");

  private final Syntax syntax;
  private final QueryInputs inputs;
  private final Expressions expressions;
  private final Pivots pivots;
  private final BiFunction<JsonNode, Scope, Shape> queries;
  private final Map<RelationName, Shape> read = new HashMap<>();

  Tables(
      Syntax syntax,
      QueryInputs inputs,
      Expressions expressions,
      SelectList items,
      BiFunction<JsonNode, Scope, Shape> queries) {
    this.syntax = syntax;
    this.inputs = inputs;
    this.expressions = expressions;
    this.pivots = new Pivots(expressions, items);
    this.queries = queries;
  }

  Set<RelationName> read() {
    return read.keySet();
  }

  From from(JsonNode table, Scope scope) {
    return switch (Trees.type(table)) {
      case "EMPTY" -> From.NOTHING;
      case "JOIN" -> join(table, scope);
      case "TABLE_FUNCTION" -> function(table, scope);
      case "BASE_TABLE" -> named(table, stored(Trees.path(table), scope));
      case "SUBQUERY" -> named(table, queries.apply(table.at("/subquery/node"), scope));
      case "EXPRESSION_LIST" -> named(table, values(table.path("values"), scope));
      case "PIVOT" ->
          named(table, pivots.shape(table, scope.inner(from(table.path("source"), scope))));
      default -> named(table, Shape.unknown("it reads a description of the catalog"));
    };
  }

  private static From named(JsonNode table, Shape shape) {
    return From.of(Trees.alias(table), shape.renamed(Trees.texts(table.path("column_name_alias"))));
  }

  private Shape stored(List<String> parts, Scope scope) {
    String last = Trees.folded(parts.get(parts.size() - 1));
    Supplier<Shape> query = scope.queries().get(last);
    RelationName inlined = parts.size() == 1 ? inputs.inlined().get(last) : null;
    if (inlined == null
        && query != null
        && (parts.size() == 1 || parts.get(0).equalsIgnoreCase("recurring"))) {
      return query.get();
    }
    for (RelationName name : inlined == null ? syntax.meanings(parts, inputs) : List.of(inlined)) {
      Optional<List<Column>> columns = inputs.columns().apply(name);
      if (columns.isPresent()) {
        return read.computeIfAbsent(name, unused -> relation(name, columns.get()));
      }
    }
    return Shape.unknown("it reads " + String.join(".", parts) + ", which is not in the lake");
  }

  private Shape relation(RelationName name, List<Column> columns) {
    List<Field> fields = new ArrayList<>();
    for (Column column : columns) {
      Value value = Value.of(new ColumnName(name, column.name()));
      fields.add(new Field(column.name(), typed(value, column.type())));
    }
    return new Shape(fields, Value.CONSTANT);
  }

  private Value typed(Value value, String type) {
    Optional<String> element = syntax.element(type);
    if (element.isPresent()) {
      return value.withElement(typed(value.anyElement(), element.get()));
    }
    return value.withFields(
        syntax.fields(type).stream()
            .map(field -> new Field(field.name(), typed(value.field(field.name()), field.type())))
            .toList());
  }

  private Shape values(JsonNode rows, Scope scope) {
    List<Field> fields = new ArrayList<>();
    for (int index = 0; index < rows.path(0).size(); index++) {
      List<Value> cells = new ArrayList<>();
      for (JsonNode row : rows) {
        cells.add(expressions.value(row.path(index), scope));
      }
      fields.add(new Field("col" + index, Value.all(cells)));
    }
    return new Shape(fields, Value.CONSTANT);
  }

  /** The right side sees the left, whether or not it says LATERAL. */
  private From join(JsonNode join, Scope scope) {
    From left = from(join.path("left"), scope);
    From right = from(join.path("right"), scope.inner(left));
    String kind = join.path("join_type").asText();
    List<String> shared = Trees.texts(join.path("using_columns"));
    Value keys = expressions.value(join.path("condition"), scope.inner(left.beside(right)));
    if (join.path("ref_type").asText().equals("NATURAL")) {
      shared =
          left.star().fields().stream()
              .map(Field::name)
              .filter(name -> right.star().listed(name).isPresent())
              .toList();
      keys =
          Value.all(
              Field.values(
                  left.beside(right).star().fields().stream().filter(Field::isOpen).toList()));
    }
    From both = left.using(shared, kind, right).alsoRows(keys.then(Influence.JOIN));
    return kind.equals("SEMI") || kind.equals("ANTI") ? left.alsoRows(both.star().rows()) : both;
  }

  private From function(JsonNode table, Scope scope) {
    JsonNode call = table.path("function");
    String name = Trees.function(call);
    Value given = expressions.all(Trees.arguments(call), scope);
    Value made = given.then(Influence.TRANSFORMED);
    List<Field> fields = new ArrayList<>();
    switch (name) {
      case "unnest" -> fields.add(new Field(name, given.anyElement()));
      case "range", "generate_series" -> fields.add(new Field(name, made));
      case "json_each", "json_tree" ->
          JSON_PARTS.forEach(part -> fields.add(new Field(part, made)));
      default -> {
        return named(table, Shape.unknown("it reads the table function " + name));
      }
    }
    if (table.path("with_ordinality").asText().equals("WITH_ORDINALITY")) {
      fields.add(new Field("ordinality", given.then(Influence.COUNTED)));
    }
    Shape shape = new Shape(fields, given.then(Influence.JOIN));
    String alias = table.path("alias").asText(name);
    if (fields.size() == 1 && !table.has("column_name_alias")) {
      // A lone column takes the alias for its name, and still answers to its own.
      From renamed = From.of(alias, shape.renamed(List.of(alias)));
      return new From(renamed.star(), renamed.tables(), List.of(fields.get(0).in(alias)));
    }
    return From.of(alias, shape.renamed(Trees.texts(table.path("column_name_alias"))));
  }
}
