package dev.weir.project.manifest;

/** A query that is compiled and never run. */
public record Analysis(Definition definition, Code code) implements SqlNode {
  @Override
  public ResourceType resourceType() {
    return ResourceType.ANALYSIS;
  }
}
