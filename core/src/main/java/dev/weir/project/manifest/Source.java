package dev.weir.project.manifest;

import dev.weir.project.loads.LoadDefinition;
import java.util.Optional;

/**
 * A table that the project reads and no model builds.
 *
 * @param load what fills the table. To run such a source is to run its load
 */
public record Source(Definition definition, String sourceName, Optional<LoadDefinition> load)
    implements RelationNode {
  @Override
  public ResourceType resourceType() {
    return ResourceType.SOURCE;
  }

  @Override
  public String name() {
    return sourceName + "." + definition.name();
  }
}
