package dev.weir.lake;

import dev.weir.base.RelationName;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A version of the lake with changes on top. Its public methods are those of {@link StagedWork}.
 */
abstract sealed class Overlay permits Stage, SavedStage {
  private final String runId;
  private final LakeVersion base;
  private final Map<RelationName, Change> changes = new ConcurrentHashMap<>();

  Overlay(String runId, LakeVersion base) {
    this.runId = runId;
    this.base = base;
  }

  public String runId() {
    return runId;
  }

  /** The version that the changes stand on. */
  public LakeVersion base() {
    return base;
  }

  public SortedSet<RelationName> changed() {
    return Collections.unmodifiableSortedSet(new TreeSet<>(changes.keySet()));
  }

  public boolean hasChanged(RelationName name) {
    return changes.containsKey(name);
  }

  public SortedSet<RelationName> names() {
    SortedSet<RelationName> names = new TreeSet<>(base.names());
    changes.forEach(
        (name, change) -> {
          names.remove(name);
          RelationState state = change.state();
          if (state != null) {
            names.add(state.name());
          }
        });
    return Collections.unmodifiableSortedSet(names);
  }

  public Optional<Relation> find(RelationName name) {
    return stateOf(name).map(RelationState::asRelation);
  }

  Optional<RelationState> stateOf(RelationName name) {
    Change change = changes.get(name);
    return change == null ? base.stateOf(name) : Optional.ofNullable(change.state());
  }

  /** The changes themselves, not a copy. */
  Map<RelationName, Change> changes() {
    return changes;
  }
}
