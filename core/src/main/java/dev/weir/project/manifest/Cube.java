package dev.weir.project.manifest;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.loads.Setting;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The roll-ups of a model with {@code materialized='cube'}. Each is computed from the model's own
 * rows and never from another roll-up, so a measure need not add up.
 *
 * @param hierarchies the dimensions, each list from its coarsest to its finest. One that stands
 *     alone is a list of one
 * @param measures an aggregate in SQL for each name, in the order in which they were written
 */
public record Cube(List<List<String>> hierarchies, Map<String, String> measures) {
  /** The column that names a row's dimensions, with commas between. The total has an empty text. */
  public static final String LEVEL = "_level";

  public static final String MATERIALIZATION = "cube";

  private static final int MOST_LEVELS = 1024;

  /** Spark tells the levels apart by the bits of one number. */
  private static final int MOST_DIMENSIONS = 63;

  static Cube of(Config config) {
    Yaml dimensions = needed(config, "dimensions");
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.add(LEVEL);
    List<List<String>> hierarchies = new ArrayList<>();
    double levels = 1;
    for (Yaml hierarchy : dimensions.oneOrMore()) {
      List<String> columns = new ArrayList<>();
      hierarchy.oneOrMore().forEach(each -> columns.add(claim(Setting.of(each), names)));
      if (columns.isEmpty()) {
        throw hierarchy.invalid("a column, or a list of columns from coarse to fine").toException();
      }
      hierarchies.add(List.copyOf(columns));
      levels *= columns.size() + 1;
    }
    if (levels > MOST_LEVELS || names.size() - 1 > MOST_DIMENSIONS) {
      throw Problem.of(
              ErrorCode.LIMIT_EXCEEDED,
              "These %d dimensions make %.0f roll-ups. A cube can have %d dimensions and %d roll-ups.",
              names.size() - 1,
              levels,
              MOST_DIMENSIONS,
              MOST_LEVELS)
          .at(dimensions.location())
          .withHint(
              "Put those that nest into one list, as in [year, month, day], or make two cubes.")
          .toException();
    }
    Map<String, String> measures = new LinkedHashMap<>();
    needed(config, "measures")
        .entries()
        .forEach(
            (name, sql) ->
                measures.put(
                    claim(new Setting(name, name, sql.location()), names), Setting.of(sql).text()));
    return new Cube(List.copyOf(hierarchies), Collections.unmodifiableMap(measures));
  }

  /** All dimensions, in the order of the table's columns. */
  public List<String> dimensions() {
    return hierarchies.stream().flatMap(List::stream).toList();
  }

  /** A dimension after those above it in its hierarchy, without which no row has it. */
  public List<String> path(String dimension) {
    return hierarchies.stream()
        .filter(hierarchy -> hierarchy.contains(dimension))
        .findFirst()
        .map(hierarchy -> hierarchy.subList(0, hierarchy.indexOf(dimension) + 1))
        .orElseThrow(
            () ->
                Problem.of(ErrorCode.INVALID_ARGUMENT, "The cube has no dimension '%s'.", dimension)
                    .suggesting(dimension, dimensions())
                    .toException());
  }

  /** What {@link #LEVEL} is in the rows that have just these dimensions. */
  public String level(Collection<String> grouped) {
    return dimensions().stream().filter(grouped::contains).collect(Collectors.joining(","));
  }

  private static Yaml needed(Config config, String key) {
    return config
        .findOrMeta(key)
        .filter(
            value -> !(value.isMapping() ? value.entries().values() : value.oneOrMore()).isEmpty())
        .orElseThrow(
            () ->
                Problem.of(ErrorCode.INVALID_CONFIG, "A cube needs '%s'.", key)
                    .at(config.find("materialized").orElseThrow().location())
                    .withHint(
                        "Write them as in dimensions=['region', ['year', 'month']], measures={'revenue': 'sum(amount)'}.")
                    .toException());
  }

  private static String claim(Setting column, Set<String> taken) {
    String name = column.name();
    if (name.contains(",") || !taken.add(name)) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              name.contains(",")
                  ? "'%s' has a comma, which a cube's column cannot have."
                  : "The cube would have two columns named '%s'.",
              name)
          .at(column.location())
          .withHint("Give each dimension and measure a name of its own, and list them one by one.")
          .toException();
    }
    return name;
  }
}
