package dev.weir.project.select;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.refusal.Duplicates;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The selectors of selectors.yml. Only the one that is used is read in full. */
final class NamedSelectors {
  private static final List<String> CRITERION_KEYS =
      List.of(
          "method",
          "value",
          "parents",
          "parents_depth",
          "children",
          "children_depth",
          "childrens_parents",
          "indirect_selection",
          "exclude");

  private final Map<String, Yaml> entries = new LinkedHashMap<>();
  private final Set<String> open = new LinkedHashSet<>();

  NamedSelectors(List<Yaml> written) {
    for (Yaml entry : written) {
      String name =
          entry
              .allowOnly(List.of("name", "description", "default", "definition"))
              .require("name")
              .text();
      Yaml earlier = entries.put(name, entry);
      if (earlier != null) {
        throw Duplicates.of("The selector '" + name + "'", entry.location(), earlier.location());
      }
    }
  }

  Optional<String> defaultName() {
    List<Yaml> marked =
        entries.values().stream()
            .filter(entry -> entry.find("default").map(Yaml::flag).orElse(false))
            .toList();
    if (marked.size() > 1) {
      throw Duplicates.of("A default selector", marked.get(1).location(), marked.get(0).location());
    }
    return marked.stream().findFirst().map(entry -> entry.require("name").text());
  }

  Expression named(String name, @Nullable Location usedAt) {
    Yaml entry = entries.get(name);
    if (entry == null) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT, "selectors.yml has no selector named '%s'.", name)
          .at(usedAt)
          .suggesting(name, entries.keySet())
          .toException();
    }
    if (!open.add(name)) {
      throw Problem.of(
              ErrorCode.DEPENDENCY_CYCLE,
              "These selectors use each other in a cycle: %s -> %s.",
              String.join(" -> ", open),
              name)
          .at(usedAt)
          .toException();
    }
    Expression expression = read(entry.require("definition"));
    open.remove(name);
    return expression;
  }

  private Expression read(Yaml definition) {
    if (!definition.isMapping()) {
      return Expression.parse(List.of(definition.text()));
    }
    for (String operator : List.of("union", "intersection")) {
      if (definition.find(operator).isPresent()) {
        return operation(definition.allowOnly(List.of(operator)).require(operator));
      }
    }
    if (definition.entries().size() == 1 && definition.find("method").isEmpty()) {
      Yaml only = definition.entries().values().iterator().next();
      return criterion(only.key(), only.text(), Yaml.of("", null, definition.location()));
    }
    definition.allowOnly(CRITERION_KEYS);
    return criterion(
            definition.require("method").text(), definition.require("value").text(), definition)
        .without(readAll(definition.get("exclude")));
  }

  private List<Expression> readAll(Yaml list) {
    return list.oneOrMore().stream().map(this::read).toList();
  }

  private Expression operation(Yaml list) {
    List<Expression> parts = new ArrayList<>();
    List<Expression> excluded = new ArrayList<>();
    for (Yaml item : list.items()) {
      if (item.isMapping() && item.entries().keySet().equals(Set.of("exclude"))) {
        excluded.addAll(readAll(item.get("exclude")));
      } else {
        parts.add(read(item));
      }
    }
    return (list.key().equals("union") ? Expression.union(parts) : Expression.intersection(parts))
        .without(excluded);
  }

  private Expression criterion(String method, String value, Yaml options) {
    if (method.equals("selector")) {
      return named(value, options.location());
    }
    return new Criterion(
        method + ":" + value,
        Method.of(method, value),
        value,
        new Criterion.Relatives(
            depth(options, "parents"),
            depth(options, "children"),
            isOn(options, "childrens_parents")),
        options.find("indirect_selection").map(mode -> mode.choice(IndirectSelection.class)));
  }

  private static int depth(Yaml options, String relatives) {
    long depth =
        options.find(relatives + "_depth").map(Yaml::wholeNumber).orElse((long) Criterion.ALL);
    return isOn(options, relatives) ? (int) Math.min(depth, Criterion.ALL) : 0;
  }

  private static boolean isOn(Yaml options, String key) {
    return options.find(key).map(Yaml::flag).orElse(false);
  }
}
