package dev.weir.project.manifest;

/**
 * One hook of {@code on-run-start} or {@code on-run-end}. Its location is the hook's line.
 *
 * @param index its place in its package's list
 */
public record Operation(Definition definition, Code code, Moment moment, int index)
    implements SqlNode {
  /** When in a run the hook is called. */
  public enum Moment {
    START,
    END;

    /** The key in dbt_project.yml. */
    public String key() {
      return this == START ? "on-run-start" : "on-run-end";
    }
  }

  @Override
  public ResourceType resourceType() {
    return ResourceType.OPERATION;
  }
}
