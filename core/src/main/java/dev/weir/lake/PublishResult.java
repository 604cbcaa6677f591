package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.SortedSet;

/** How an attempt to publish ended. */
public sealed interface PublishResult {
  /** Readers see all of the changes, as this lake commit. */
  record Committed(long commit) implements PublishResult {}

  /** Nothing was published, because these relations are no longer where the stage saw them. */
  record Conflict(SortedSet<RelationName> moved) implements PublishResult {}

  /** None of the relations had changed, so no lake commit was appended. */
  record NothingToPublish() implements PublishResult {}
}
