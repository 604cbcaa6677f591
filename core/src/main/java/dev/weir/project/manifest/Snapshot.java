package dev.weir.project.manifest;

import java.util.List;
import java.util.Optional;

/**
 * A query whose history is kept.
 *
 * @param uniqueKey columns or expressions, at least one
 * @param updatedAt a column or expression; always present for the timestamp strategy
 * @param checkColumns empty for {@code all}, and for the timestamp strategy
 * @param validToCurrent the SQL expression that ends a current row in place of null
 */
public record Snapshot(
    Definition definition,
    Code code,
    Strategy strategy,
    List<String> uniqueKey,
    Optional<String> updatedAt,
    List<String> checkColumns,
    HardDeletes hardDeletes,
    Optional<String> validToCurrent,
    MetaColumns metaColumns)
    implements RelationNode, SqlNode {
  /** How a changed row is told. */
  public enum Strategy {
    TIMESTAMP,
    CHECK
  }

  /** What becomes of a key that the query no longer gives. */
  public enum HardDeletes {
    IGNORE,
    INVALIDATE,
    NEW_RECORD
  }

  /** The names of the columns that a snapshot adds. */
  public record MetaColumns(
      String scdId, String updatedAt, String validFrom, String validTo, String isDeleted) {}

  @Override
  public ResourceType resourceType() {
    return ResourceType.SNAPSHOT;
  }
}
