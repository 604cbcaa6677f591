package dev.weir.lake.iceberg;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Which snapshots a table's newest metadata file goes on listing. A lake commit names a metadata
 * file of its own, so a snapshot that leaves the list is still reached from there.
 */
public final class SnapshotWindow {
  /** Enough for other engines to follow a table, and few enough to parse in no time. */
  private static final int LISTED = 30;

  private SnapshotWindow() {}

  /** The snapshots that newer ones have pushed out of the list. */
  public static Set<Long> surplus(TableMetadata table) {
    List<Snapshot> snapshots = table.snapshots();
    Set<Long> ids = new TreeSet<>();
    snapshots
        .subList(0, Math.max(0, snapshots.size() - LISTED))
        .forEach(snapshot -> ids.add(snapshot.snapshotId()));
    return unprotected(ids, table);
  }

  /** The snapshots that had stopped being the current one by a time. */
  public static Set<Long> expired(TableMetadata table, Instant cutoff) {
    Map<Long, Long> ends = new HashMap<>();
    table.snapshots().forEach(each -> ends.put(each.snapshotId(), each.timestampMillis()));
    List<HistoryEntry> log = table.snapshotLog();
    for (int index = 0; index + 1 < log.size(); index++) {
      ends.replace(log.get(index).snapshotId(), log.get(index + 1).timestampMillis());
    }
    ends.values().removeIf(end -> Instant.ofEpochMilli(end).isAfter(cutoff));
    return unprotected(new TreeSet<>(ends.keySet()), table);
  }

  /** The snapshots, other than the current one, whose files have been deleted. */
  public static Set<Long> lost(TableMetadata table, Predicate<String> exists) {
    Set<Long> ids = new TreeSet<>();
    for (Snapshot snapshot : table.snapshots()) {
      String list = snapshot.manifestListLocation();
      if (list != null && !snapshot.equals(table.currentSnapshot()) && !exists.test(list)) {
        ids.add(snapshot.snapshotId());
      }
    }
    return ids;
  }

  public static TableMetadata without(Set<Long> snapshots, TableMetadata table) {
    return snapshots.isEmpty()
        ? table
        : TableMetadata.buildFrom(table).removeSnapshots(snapshots).build();
  }

  /** Whether Iceberg lets anybody delete the table's files. */
  public static boolean mayCollect(TableMetadata table) {
    return table.propertyAsBoolean(TableProperties.GC_ENABLED, TableProperties.GC_ENABLED_DEFAULT);
  }

  private static Set<Long> unprotected(Set<Long> ids, TableMetadata table) {
    if (ids.isEmpty() || !mayCollect(table)) {
      return Set.of();
    }
    table
        .refs()
        .forEach(
            (name, ref) -> {
              ids.remove(ref.snapshotId());
              if (ref.isBranch() && !name.equals(SnapshotRef.MAIN_BRANCH)) {
                SnapshotUtil.ancestorsOf(ref.snapshotId(), table::snapshot)
                    .forEach(ancestor -> ids.remove(ancestor.snapshotId()));
              }
            });
    List<Snapshot> snapshots = table.snapshots();
    int least = table.propertyAsInt(TableProperties.MIN_SNAPSHOTS_TO_KEEP, 0);
    snapshots
        .subList(Math.max(0, snapshots.size() - Math.max(0, least)), snapshots.size())
        .forEach(snapshot -> ids.remove(snapshot.snapshotId()));
    return ids;
  }
}
