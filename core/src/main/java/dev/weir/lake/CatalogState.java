package dev.weir.lake;

import dev.weir.base.RelationName;
import dev.weir.lake.iceberg.Summary;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The catalog at one moment.
 *
 * @param commit the newest lake commit, or 0 before the first
 * @param written Weir's last write of each relation that it has written and not seen dropped
 * @param outside what other writers have done that no lake commit records yet
 */
record CatalogState(
    long commit,
    SortedMap<RelationName, Pointer> pointers,
    Map<RelationName, Written> written,
    List<OutsideChange> outside) {

  /** A relation as a lake commit wrote it. */
  record Written(long commit, String file, Summary summary) {}

  /** A name that another writer has moved, or has dropped if there is no pointer. */
  record OutsideChange(RelationName name, @Nullable Pointer pointer) {}

  /** A catalog with no relation, after a commit. */
  static CatalogState empty(long commit) {
    return new CatalogState(commit, new TreeMap<>(), Map.of(), List.of());
  }

  /** This state, as a lake commit recorded it, with other writers' later changes. */
  CatalogState with(List<OutsideChange> changes) {
    SortedMap<RelationName, Pointer> moved = new TreeMap<>(pointers);
    for (OutsideChange change : changes) {
      moved.remove(change.name());
      Pointer pointer = change.pointer();
      if (pointer != null) {
        moved.put(pointer.name(), pointer);
      }
    }
    return new CatalogState(commit, moved, written, changes);
  }

  /**
   * Whether a name has the same metadata in both states, amendments apart, or is absent from both.
   */
  boolean samePointer(CatalogState other, RelationName name) {
    Pointer mine = pointers.get(name);
    Pointer theirs = other.pointers.get(name);
    return (mine == null || theirs == null)
        ? (mine == null && theirs == null)
        : mine.original().equals(theirs.original());
  }

  /** Whether its provenance, which can move by itself, is the same too. */
  boolean sameState(CatalogState other, RelationName name) {
    return samePointer(other, name)
        && (!pointers.containsKey(name)
            || Objects.equals(written.get(name), other.written.get(name)));
  }
}
