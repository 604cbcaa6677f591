package dev.weir.project.artifacts;

import dev.weir.project.manifest.Constraint;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.yaml.Yaml;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Infers the {@code primary_key} that manifest.json gives a model. */
final class PrimaryKeys {
  private PrimaryKeys() {}

  /** Its constraint's columns; else those tested as unique and not null; else as unique. */
  static List<String> of(Model model, Manifest manifest) {
    for (Constraint constraint : model.contract().constraints()) {
      if (constraint.type() == Constraint.Type.PRIMARY_KEY) {
        return constraint.columns();
      }
    }
    Set<String> unique = new TreeSet<>();
    Set<String> present = new HashSet<>();
    for (String child : manifest.children(model.id())) {
      if (manifest.node(child) instanceof DataTest test) {
        test.generic()
            .filter(use -> use.attachedTo().equals(model.id()))
            .ifPresent(
                use -> {
                  switch (use.name()) {
                    case "unique" -> unique.addAll(texts(use, "column_name"));
                    case "unique_combination_of_columns" ->
                        unique.addAll(texts(use, "combination_of_columns"));
                    case "not_null" -> present.addAll(texts(use, "column_name"));
                    default -> {}
                  }
                });
      }
    }
    List<String> both = unique.stream().filter(present::contains).toList();
    return both.isEmpty() ? List.copyOf(unique) : both;
  }

  private static List<String> texts(DataTest.Generic test, String argument) {
    return test.arguments().get(argument).oneOrMore().stream()
        .filter(Yaml::isText)
        .map(Yaml::text)
        .toList();
  }
}
