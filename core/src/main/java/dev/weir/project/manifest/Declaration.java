package dev.weir.project.manifest;

import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A node that only describes: an exposure, a group, a metric, a semantic model or a saved query. No
 * run builds it. What was written of it is in its definition's properties.
 */
public record Declaration(
    Definition definition,
    ResourceType resourceType,
    List<Reference> references,
    List<String> parents)
    implements Node {
  /** The measures that the entry of a metric names itself. */
  public static List<Yaml> measuresOf(Yaml metric) {
    Yaml parameters = metric.get("type_params");
    Yaml conversion = parameters.get("conversion_type_params");
    return Stream.of(
            parameters.find("measure"),
            conversion.find("base_measure"),
            conversion.find("conversion_measure"))
        .flatMap(Optional::stream)
        .toList();
  }
}
