package dev.weir.project.manifest;

import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.yaml.Yaml;
import java.util.Optional;

/**
 * A table that the project reads and no model builds.
 *
 * @param declaration the entry of the source that the table stands under
 * @param load what fills the table. To run such a source is to run its load
 * @param externalLocation what stands for the source in a query's {@code from}: dbt-duckdb's {@code
 *     external_location} with its names filled in, and in quotes if it is a bare path
 */
public record Source(
    Definition definition,
    Yaml declaration,
    Optional<LoadDefinition> load,
    Freshness freshness,
    Optional<String> externalLocation)
    implements RelationNode {
  @Override
  public ResourceType resourceType() {
    return ResourceType.SOURCE;
  }

  public String sourceName() {
    return declaration.require("name").text();
  }

  @Override
  public String name() {
    return sourceName() + "." + definition.name();
  }
}
