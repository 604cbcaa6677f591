package dev.weir.engine.duckdb.lineage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.engine.duckdb.tree.OpenPivots;
import dev.weir.engine.duckdb.tree.Trees;
import dev.weir.engine.lineage.Influence;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The columns of PIVOT and UNPIVOT. */
record Pivots(Expressions expressions, SelectList items) {
  /** The scope has the pivot's source for its FROM clause. */
  Shape shape(JsonNode pivot, Scope scope) {
    Shape shape = pivot.has("unpivot_names") ? unpivot(pivot, scope) : pivot(pivot, scope);
    return shape.alsoRows(scope.from().star().rows());
  }

  private Shape pivot(JsonNode pivot, Scope scope) {
    List<JsonNode> keys = new ArrayList<>();
    pivot.path("pivots").forEach(each -> each.path("pivot_expressions").forEach(keys::add));
    List<JsonNode> aggregates = Trees.elements(pivot.path("aggregates"));
    List<Field> fields = new ArrayList<>();
    if (pivot.has("groups")) {
      for (String group : Trees.texts(pivot.path("groups"))) {
        fields.add(new Field(group, expressions.column(List.of(group), scope)));
      }
    } else {
      fields.addAll(others(Stream.concat(keys.stream(), aggregates.stream()).toList(), scope));
    }
    Value groups = Value.all(Field.values(fields)).then(Influence.GROUP);
    Value chooser = expressions.all(keys, scope).then(Influence.CONDITION);
    List<String> heads = heads(pivot);
    if (heads.isEmpty()) {
      fields.add(Field.open(expressions.all(aggregates, scope).and(chooser)));
    }
    for (String head : heads) {
      if (aggregates.isEmpty()) {
        fields.add(new Field(head, chooser));
      }
      for (JsonNode aggregate : aggregates) {
        boolean named = aggregates.size() > 1 || aggregate.has("alias");
        String name = named ? head + "_" + items.name(aggregate) : head;
        fields.add(new Field(name, expressions.value(aggregate, scope).and(chooser)));
      }
    }
    return new Shape(fields, groups);
  }

  /** The names that the listed values give to columns. None if they cannot be told. */
  private static List<String> heads(JsonNode pivot) {
    List<String> heads = List.of("");
    for (JsonNode key : pivot.path("pivots")) {
      List<String> longer = new ArrayList<>();
      for (String head : heads) {
        for (JsonNode entry : key.path("entries")) {
          Optional<String> name = head(entry);
          if (name.isEmpty()) {
            return List.of();
          }
          longer.add(head.isEmpty() ? name.get() : head + "_" + name.get());
        }
      }
      heads = longer;
    }
    return pivot.has("pivots") ? heads : List.of();
  }

  private static Optional<String> head(JsonNode entry) {
    JsonNode value = entry.path("star_expr");
    return Stream.of(entry.path("alias"), value.at("/literal/text"), value.at("/column_names/0"))
        .filter(JsonNode::isTextual)
        .map(JsonNode::asText)
        .findFirst()
        .filter(name -> !name.equals(OpenPivots.STAND_IN));
  }

  private Shape unpivot(JsonNode pivot, Scope scope) {
    List<String> names = Trees.texts(pivot.path("unpivot_names"));
    List<JsonNode> entries =
        pivot.at("/pivots/0/entries").valueStream().map(entry -> entry.path("star_expr")).toList();
    List<Field> fields = new ArrayList<>(others(entries, scope));
    for (String name : Trees.texts(pivot.at("/pivots/0/unpivot_names"))) {
      fields.add(new Field(name, Value.CONSTANT));
    }
    List<Value> values = new ArrayList<>();
    for (String name : names) {
      int position = values.size();
      List<JsonNode> parts =
          entries.stream()
              .map(
                  entry ->
                      names.size() > 1 ? entry.at("/arguments/" + position + "/expression") : entry)
              .toList();
      values.add(expressions.all(parts, scope));
      fields.add(new Field(name, values.get(position)));
    }
    boolean dropsNulls = !pivot.path("include_nulls").asBoolean();
    return new Shape(
        fields, dropsNulls ? Value.all(values).then(Influence.FILTER) : Value.CONSTANT);
  }

  /** The columns of the source that some expressions do not mention. */
  private List<Field> others(List<JsonNode> used, Scope scope) {
    Set<String> names = new HashSet<>();
    for (JsonNode expression : used) {
      for (JsonNode column : Trees.find(expression, part -> Trees.is(part, "COLUMN_REF"))) {
        Trees.texts(column.path("column_names")).forEach(part -> names.add(Trees.folded(part)));
      }
      for (JsonNode star :
          Trees.find(expression, part -> Trees.is(part, "STAR")).stream().limit(1).toList()) {
        expressions
            .stars()
            .fields(star, scope)
            .forEach(field -> names.add(Trees.folded(field.name())));
      }
    }
    return scope.from().star().fields().stream()
        .filter(field -> field.isOpen() || !names.contains(Trees.folded(field.name())))
        .map(field -> field.excluding(field.isOpen() ? names : Set.of()))
        .toList();
  }
}
