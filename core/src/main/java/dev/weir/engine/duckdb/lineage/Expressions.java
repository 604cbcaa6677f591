package dev.weir.engine.duckdb.lineage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.weir.engine.duckdb.tree.Syntax;
import dev.weir.engine.duckdb.tree.Trees;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.Influence;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/** Finds what an expression is made from. */
record Expressions(Syntax syntax, BiFunction<JsonNode, Scope, Shape> queries) {
  /** DuckDB parses these as columns, and turns them into calls when no column has the name. */
  private static final Set<String> BARE_CALLS =
      Set.of(
          "current_catalog",
          "current_date",
          "current_role",
          "current_schema",
          "current_time",
          "current_timestamp",
          "current_user",
          "localtime",
          "localtimestamp",
          "session_user",
          "user");

  Stars stars() {
    return new Stars(syntax, this::value);
  }

  Value all(List<JsonNode> expressions, Scope scope) {
    return Value.all(expressions.stream().map(expression -> value(expression, scope)).toList());
  }

  /** A missing expression is made from nothing. */
  Value value(JsonNode node, Scope scope) {
    return switch (node.path("class").asText()) {
      case "", "CONSTANT", "TYPE" -> Value.CONSTANT;
      case "COLUMN_REF" -> column(Trees.texts(node.path("column_names")), scope);
      case "POSITIONAL_REFERENCE" -> scope.from().star().at(node.path("index").asInt() - 1);
      case "COLLATE" -> value(node.path("child"), scope);
      case "CAST" -> value(node.path("child"), scope).then(Influence.CAST);
      case "CASE" -> choice(node, scope);
      case "FUNCTION", "WINDOW" -> new Calls(this, scope).value(node);
      case "OPERATOR" -> operator(node, scope);
      case "SUBQUERY" -> subquery(node, scope);
      case "STAR" -> star(node, scope);
      // Outside of a function that takes a lambda, an arrow extracts from JSON.
      case "BETWEEN", "COMPARISON", "CONJUNCTION", "LAMBDA" ->
          all(Trees.operands(node), scope).then(Influence.TRANSFORMED);
      default ->
          Value.unknown("it has an expression of the kind " + Trees.folded(node.path("class")));
    };
  }

  Value column(List<String> parts, Scope scope) {
    String name = Trees.folded(parts.get(0));
    boolean call = parts.size() == 1 && BARE_CALLS.contains(name);
    // A table whose columns are not known may well have one named user, but hardly the others.
    if (call && !name.equals("user") && scope.from().star().listed(name).isEmpty()) {
      return scope.aliases().getOrDefault(name, Value.VARYING);
    }
    return scope
        .find(parts)
        .orElseGet(
            () ->
                call
                    ? Value.VARYING
                    : Value.unknown("there is no column " + String.join(".", parts)));
  }

  /** Within an item that COLUMNS repeats, it stands for one column at a time. */
  private Value star(JsonNode star, Scope scope) {
    Value current = scope.locals().get(ColumnLineage.ANY);
    return current != null && star.path("columns").asBoolean()
        ? current
        : Value.all(Field.values(stars().fields(star, scope)));
  }

  private Value choice(JsonNode node, Scope scope) {
    List<Value> parts = new ArrayList<>();
    for (JsonNode check : node.path("case_checks")) {
      parts.add(value(check.path("when_expr"), scope).then(Influence.CONDITION));
      parts.add(value(check.path("then_expr"), scope).then(Influence.CHOSEN));
    }
    parts.add(value(node.path("else_expr"), scope).then(Influence.CHOSEN));
    return Value.all(parts);
  }

  private Value operator(JsonNode node, Scope scope) {
    List<JsonNode> operands = Trees.operands(node);
    return switch (Trees.type(node)) {
      case "OPERATOR_COALESCE", "OPERATOR_TRY" -> all(operands, scope).then(Influence.CHOSEN);
      case "OPERATOR_UNPACK" -> all(operands, scope);
      case "GROUPING_FUNCTION" -> all(operands, scope).then(Influence.GROUP);
      case "STRUCT_EXTRACT", "ARRAY_EXTRACT" -> part(operands, scope);
      default -> all(operands, scope).then(Influence.TRANSFORMED);
    };
  }

  /** A field or an element of the first operand, which the second names. */
  Value part(List<JsonNode> operands, Scope scope) {
    JsonNode literal =
        operands.size() == 2 ? operands.get(1).path("literal") : MissingNode.getInstance();
    if (!literal.has("text")) {
      return all(operands, scope).then(Influence.TRANSFORMED);
    }
    Value whole = value(operands.get(0), scope);
    return literal.path("kind").asText().equals("STRING")
        ? whole.field(literal.path("text").asText())
        : whole.anyElement();
  }

  private Value subquery(JsonNode node, Scope scope) {
    Shape result = queries.apply(node.at("/subquery/node"), scope);
    Value given =
        switch (node.path("subquery_type").asText()) {
          case "SCALAR" -> result.at(0);
          case "EXISTS", "NOT_EXISTS" -> Value.CONSTANT;
          default ->
              Value.all(Field.values(result.fields()))
                  .then(Influence.CONDITION)
                  .and(value(node.path("child"), scope).then(Influence.TRANSFORMED));
        };
    return given.and(result.rows());
  }
}
