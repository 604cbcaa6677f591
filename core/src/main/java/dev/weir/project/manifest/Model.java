package dev.weir.project.manifest;

import java.util.List;

/**
 * A query that becomes a table or a view.
 *
 * @param partitionBy each term as written, such as {@code month(day)}; {@code
 *     config().findOrMeta("partition_by")} knows where
 */
public record Model(
    Definition definition, Code code, Materialization materialization, List<String> partitionBy)
    implements RelationNode, SqlNode {
  public Model {
    partitionBy = List.copyOf(partitionBy);
  }

  /** What a model is built as. */
  public enum Materialization {
    TABLE,
    VIEW,
    /** Never built: its query is put into each query that reads it. */
    EPHEMERAL
  }

  @Override
  public ResourceType resourceType() {
    return ResourceType.MODEL;
  }

  public boolean isEphemeral() {
    return materialization == Materialization.EPHEMERAL;
  }
}
