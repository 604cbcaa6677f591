package dev.weir.project.artifacts;

import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a model's contract promises, read from its dictionary so that two states can be compared.
 *
 * @param types by column, in lower case; empty if no contract is enforced
 * @param constraints each in words; only tables enforce any
 */
public record ContractTerms(SortedMap<String, String> types, SortedSet<String> constraints) {
  public static ContractTerms of(Yaml node) {
    SortedMap<String, String> types = new TreeMap<>();
    SortedSet<String> constraints = new TreeSet<>();
    Object materialized = node.get("config").get("materialized").plain();
    if (Boolean.TRUE.equals(node.get("config").get("contract").get("enforced").plain())) {
      for (Yaml column : node.get("columns").entries().values()) {
        types.put(
            column.key(),
            column.find("data_type").map(Yaml::text).orElse("").toLowerCase(Locale.ROOT));
        column
            .get("constraints")
            .items()
            .forEach(each -> constraints.add(inWords(each, List.of(column.key()))));
      }
      node.get("constraints")
          .items()
          .forEach(each -> constraints.add(inWords(each, each.get("columns").texts())));
    }
    if (!"table".equals(materialized) && !"incremental".equals(materialized)) {
      constraints.clear();
    }
    return new ContractTerms(types, constraints);
  }

  /**
   * The target of a foreign key is left out, since dbt writes it otherwise once it has compiled.
   */
  private static String inWords(Yaml constraint, List<String> columns) {
    return constraint.require("type").text()
        + " ("
        + String.join(", ", columns)
        + ")"
        + constraint.find("expression").map(expression -> " " + expression.text()).orElse("");
  }

  /** Each promise of these terms that later ones do not keep. A longer or shorter type keeps it. */
  public List<String> brokenBy(ContractTerms later) {
    if (!types.isEmpty() && later.types.isEmpty()) {
      return List.of("The model or its contract is gone.");
    }
    List<String> broken = new ArrayList<>();
    types.forEach(
        (column, type) -> {
          String now = later.types.get(column);
          if (now == null) {
            broken.add("The column " + column + " is gone.");
          } else if (!unsized(now).equals(unsized(type))) {
            broken.add("The column " + column + " was " + type + " and is " + now + ".");
          }
        });
    constraints.stream()
        .filter(each -> !later.constraints.contains(each))
        .forEach(each -> broken.add("The constraint " + each + " is gone."));
    return broken;
  }

  private static String unsized(String type) {
    return type.replaceAll("\\s*\\([0-9, ]*\\)", "");
  }
}
