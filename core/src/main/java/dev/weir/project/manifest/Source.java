package dev.weir.project.manifest;


/**
 * A table that the project reads and no model builds.
 *
 */
public record Source(Definition definition, String sourceName)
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
