package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedSet;

/** One consistent, immutable reading of the lake. Use it only while its lake is open. */
public final class LakeVersion implements Relations {
  /** The newest lake commit that it includes; empty before the first. */
  public OptionalLong commit() { throw new UnsupportedOperationException(); }
  @Override public SortedSet<RelationName> names() { throw new UnsupportedOperationException(); }
  @Override public Optional<Relation> find(RelationName name) { throw new UnsupportedOperationException(); }
}
