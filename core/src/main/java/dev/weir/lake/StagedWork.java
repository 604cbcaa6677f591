package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.SortedSet;

/** A version of the lake with one run's unpublished changes on top. */
public sealed interface StagedWork extends Relations permits Stage, SavedStage {
  String runId();

  /** The relations that were written, dropped or given a new provenance. */
  SortedSet<RelationName> changed();

  /** Whether {@link #changed} has a name, without the cost of listing them all. */
  boolean hasChanged(RelationName name);
}
