package dev.weir.jobs;

import dev.weir.base.Digest;
import dev.weir.base.RelationName;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeVersion;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import dev.weir.lake.jobs.JobStore;
import dev.weir.run.Workspace;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One look of the scheduler at one job: what it sees of the lake, which is opened only if asked
 * for, and when it wants the next look. For one thread.
 */
final class Look implements AutoCloseable {
  private final Workspace workspace;
  private final JobStore store;
  private final Instant now;
  private final String stamp;
  private final List<Pace> paces = new ArrayList<>();
  private Instant wakeAt = Instant.MAX;
  private @Nullable Lake lake;
  private @Nullable LakeVersion version;

  /**
   * @param stamp differs whenever the lake may have changed
   */
  Look(Workspace workspace, JobStore store, String stamp) {
    this.workspace = workspace;
    this.store = store;
    this.now = workspace.clock().instant();
    this.stamp = stamp;
  }

  Workspace workspace() {
    return workspace;
  }

  JobStore store() {
    return store;
  }

  Instant now() {
    return now;
  }

  String stamp() {
    return stamp;
  }

  Lake lake() {
    if (lake == null) {
      lake = Lake.openForReading(workspace.settings().lake());
    }
    return lake;
  }

  LakeVersion version() {
    if (version == null) {
      version = lake().current();
    }
    return version;
  }

  /** A digest of the data of some relations, and of all that shows through those that are views. */
  String versions(Collection<RelationName> names) {
    SortedMap<RelationName, String> found = new TreeMap<>();
    Deque<RelationName> ahead = new ArrayDeque<>(names);
    while (!ahead.isEmpty()) {
      RelationName name = ahead.pop();
      Optional<Relation> relation = version().find(name);
      if (found.put(name, relation.map(Relation::dataVersion).orElse("")) == null
          && relation.orElse(null) instanceof LakeView view) {
        ahead.addAll(view.provenance().inputs().keySet());
      }
    }
    return Digest.of(List.of(found.toString()));
  }

  void wakeAt(Instant time) {
    wakeAt = time.isBefore(wakeAt) ? time : wakeAt;
  }

  void wakeFor(Pace pace) {
    paces.add(pace);
  }

  /** Whether the time has come for the look after this one, if nothing else has changed. */
  boolean wantsAnother(Instant time) {
    return !time.isBefore(wakeAt) || paces.stream().anyMatch(pace -> pace.isDue(time));
  }

  @Override
  public void close() {
    if (lake != null) {
      lake.close();
      lake = null;
      version = null;
    }
  }
}
