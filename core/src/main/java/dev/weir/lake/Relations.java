package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.Collections;
import java.util.Optional;
import java.util.SortedSet;

/** The tables and views of one state of the lake. Every implementation is thread-safe. */
public interface Relations {
  /** A lake with nothing in it. */
  Relations NONE =
      new Relations() {
        @Override
        public SortedSet<RelationName> names() {
          return Collections.emptySortedSet();
        }

        @Override
        public Optional<Relation> find(RelationName name) {
          return Optional.empty();
        }
      };

  /** The names, spelt as they are stored. This reads no metadata file. */
  SortedSet<RelationName> names();

  /** Finds a relation whatever the case of its name. This reads no metadata file. */
  Optional<Relation> find(RelationName name);

  /** Finds a relation if it is a table. */
  default Optional<LakeTable> findTable(RelationName name) {
    return find(name).filter(LakeTable.class::isInstance).map(LakeTable.class::cast);
  }
}
