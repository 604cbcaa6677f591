package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.Optional;
import java.util.SortedSet;

/** The work of a held or failed run, which readers of the lake do not see. */
public final class SavedStage implements StagedWork {
  @Override public String runId() { throw new UnsupportedOperationException(); }
  @Override public SortedSet<RelationName> changed() { throw new UnsupportedOperationException(); }
  @Override public SortedSet<RelationName> names() { throw new UnsupportedOperationException(); }
  @Override public Optional<Relation> find(RelationName name) { throw new UnsupportedOperationException(); }
}
