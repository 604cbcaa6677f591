package dev.weir.engine.duckdb.lineage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.engine.duckdb.tree.Aggregates;
import dev.weir.engine.duckdb.tree.Trees;
import dev.weir.engine.lineage.Influence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds what the result of a function is made from, over a window too. */
record Calls(Expressions expressions, Scope scope) {
  private static final Set<String> TAKING_LAMBDAS =
      Set.of(
          "apply",
          "array_apply",
          "array_filter",
          "array_reduce",
          "array_transform",
          "filter",
          "list_apply",
          "list_filter",
          "list_reduce",
          "list_transform",
          "reduce");

  private static final Set<String> BUILT_IN_SCHEMAS = Set.of("main", "pg_catalog", "system");

  Value value(JsonNode call) {
    String name = Trees.function(call);
    List<JsonNode> arguments = arguments(call);
    List<Value> parts = new ArrayList<>();
    parts.add(result(name, arguments));
    parts.add(expressions.value(call.path("filter"), scope).then(Influence.CONDITION));
    parts.add(expressions.value(call.path("filter_expr"), scope).then(Influence.CONDITION));
    List<JsonNode> order = new ArrayList<>(Trees.operands(call.path("order_bys")));
    order.addAll(Trees.operands(call.path("arg_orders")));
    parts.add(expressions.all(order, scope).then(Influence.SORT));
    List<JsonNode> window = new ArrayList<>(Trees.elements(call.path("partitions")));
    window.addAll(Trees.operands(call.path("orders")));
    window.addAll(List.of(call.path("start_expr"), call.path("end_expr")));
    parts.add(expressions.all(window, scope).then(Influence.WINDOW));
    if (Trees.is(call, "FUNCTION") && Aggregates.influence(name).isEmpty()) {
      parts.add(
          switch (expressions.syntax().origin(name)) {
            case ARGUMENTS -> Value.CONSTANT;
            case SURROUNDINGS -> Value.VARYING;
            case UNKNOWN -> Value.unknown("it calls " + name + ", which is not built in");
          });
    }
    parts.add(Aggregates.dependsOnArrival(call) ? Value.BY_ARRIVAL : Value.CONSTANT);
    parts.removeIf(Value.CONSTANT::equals);
    return Value.all(parts);
  }

  /** In {@code name.lower()}, what looks like a schema is the first argument. */
  private List<JsonNode> arguments(JsonNode call) {
    List<JsonNode> arguments = new ArrayList<>(Trees.arguments(call));
    List<String> path = Trees.path(call);
    if (path.size() > 1 && !BUILT_IN_SCHEMAS.contains(Trees.folded(path.get(0)))) {
      arguments.add(0, Trees.column(path.subList(0, path.size() - 1)));
    }
    return arguments;
  }

  private Value result(String name, List<JsonNode> arguments) {
    Optional<Influence> aggregate = Aggregates.influence(name);
    if (aggregate.isPresent()) {
      Influence first = aggregate.get();
      return by(arguments, first, first == Influence.PICKED ? Influence.CONDITION : first);
    }
    if (TAKING_LAMBDAS.contains(name) && arguments.size() > 1) {
      return lambda(arguments);
    }
    return switch (name) {
      case "greatest", "ifnull", "least" -> by(arguments, Influence.CHOSEN);
      case "first_value", "last_value", "nth_value", "nullif" ->
          by(arguments, Influence.CHOSEN, Influence.CONDITION);
      case "if" -> by(arguments, Influence.CONDITION, Influence.CHOSEN);
      case "lag", "lead" -> by(arguments, Influence.CHOSEN, Influence.CONDITION, Influence.CHOSEN);
      case "struct_extract", "list_extract", "array_extract" -> expressions.part(arguments, scope);
      case "struct_pack" -> struct(arguments);
      case "list_value" ->
          by(arguments, Influence.TRANSFORMED).withElement(by(arguments, Influence.COPIED));
      case "unnest" -> by(arguments, Influence.COPIED).anyElement();
      default -> by(arguments, Influence.TRANSFORMED);
    };
  }

  /** The last influence is also that of any further argument. */
  private Value by(List<JsonNode> arguments, Influence... influences) {
    List<Value> values = new ArrayList<>();
    for (JsonNode argument : arguments) {
      Influence influence = influences[Math.min(values.size(), influences.length - 1)];
      values.add(expressions.value(argument, scope).then(influence));
    }
    return Value.all(values);
  }

  private Value struct(List<JsonNode> arguments) {
    List<Field> fields = new ArrayList<>();
    for (JsonNode argument : arguments) {
      JsonNode parts = argument.path("column_names");
      String name = argument.path("alias").asText(parts.path(parts.size() - 1).asText());
      if (name.isEmpty()) {
        return by(arguments, Influence.TRANSFORMED);
      }
      fields.add(new Field(name, expressions.value(argument, scope)));
    }
    return Value.struct(fields);
  }

  private Value lambda(List<JsonNode> arguments) {
    Value list = expressions.value(arguments.get(0), scope);
    List<Value> parts = new ArrayList<>(List.of(list));
    for (JsonNode argument : arguments.subList(1, arguments.size())) {
      Map<String, Value> parameters = new HashMap<>();
      for (JsonNode parameter : argument.path("lhs").findValues("column_names")) {
        parameters.put(Trees.folded(parameter.path(0)), list.anyElement());
      }
      parts.add(expressions.value(argument, scope.withLocals(parameters)));
    }
    return Value.all(parts).then(Influence.TRANSFORMED);
  }
}
