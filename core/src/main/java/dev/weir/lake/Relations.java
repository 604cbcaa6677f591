package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.Collections;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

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

  /** Whether a name is {@link Relation#isAlike alike} in another state, or absent from both. */
  default boolean hasAlike(RelationName name, Relations other) {
    Optional<Relation> mine = find(name);
    Optional<Relation> theirs = other.find(name);
    return (mine.isPresent() && theirs.isPresent())
        ? mine.get().isAlike(theirs.get())
        : (mine.isEmpty() && theirs.isEmpty());
  }

  /** The names that are not alike in another state. */
  default SortedSet<RelationName> differences(Relations other) {
    SortedSet<RelationName> different = new TreeSet<>(names());
    different.addAll(other.names());
    different.removeIf(name -> hasAlike(name, other));
    return different;
  }

  /** Finds a relation if it is a table. */
  default Optional<LakeTable> findTable(RelationName name) {
    return find(name).filter(LakeTable.class::isInstance).map(LakeTable.class::cast);
  }
}
