package dev.weir.lake.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import dev.weir.lake.iceberg.TableState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.MetadataUpdate;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;

/**
 * The updates that give a served table the lake's snapshots and refs.
 *
 * <p>A snapshot that an erasure or a move has written anew keeps its id. Lakekeeper stores only the
 * ids that a commit adds or removes, and would go on serving the old files. So such a snapshot
 * leaves in one commit, in which a stand-in takes over its refs, and returns in the next.
 */
final class SnapshotUpdates {
  private static final Comparator<String> MAIN_LAST =
      Comparator.comparing(SnapshotRef.MAIN_BRANCH::equals);

  private final TableMetadata served;
  private final TableMetadata wanted;
  private final List<Snapshot> snapshots;

  /** Lakekeeper dates a table by the last ref that a commit sets. */
  private final SortedMap<String, SnapshotRef> refs =
      new TreeMap<>(MAIN_LAST.thenComparing(Comparator.naturalOrder()));

  private final Set<Long> rewritten = new TreeSet<>();
  private final Map<Long, Long> standIns = new HashMap<>();

  SnapshotUpdates(TableMetadata served, TableMetadata wanted, RestCatalog.History history) {
    this.served = served;
    this.wanted = wanted;
    boolean all = history == RestCatalog.History.SNAPSHOTS;
    snapshots =
        wanted.snapshots().stream()
            .filter(snapshot -> all || snapshot.equals(wanted.currentSnapshot()))
            .sorted(Comparator.comparingLong(Snapshot::sequenceNumber))
            .toList();
    refs.putAll(wanted.refs());
    refs.keySet().removeIf(name -> !all && !name.equals(SnapshotRef.MAIN_BRANCH));
    for (Snapshot snapshot : snapshots) {
      Snapshot old = served.snapshot(snapshot.snapshotId());
      if (old != null
          && !Objects.equals(old.manifestListLocation(), snapshot.manifestListLocation())) {
        rewritten.add(snapshot.snapshotId());
      }
    }
    refs.values().stream()
        .map(SnapshotRef::snapshotId)
        .filter(rewritten::contains)
        .forEach(id -> standIns.put(id, newId()));
  }

  /** Whether the table then has all that is wanted. If not, a second commit brings the rest. */
  boolean isComplete() {
    return rewritten.isEmpty();
  }

  List<MetadataUpdate> updates() {
    List<MetadataUpdate> updates = new ArrayList<>(additions());
    new TreeSet<>(served.refs().keySet())
        .stream()
            .filter(name -> !refs.containsKey(name))
            .forEach(name -> updates.add(new MetadataUpdate.RemoveSnapshotRef(name)));
    refs.forEach(
        (name, ref) -> {
          if (!ref.equals(served.ref(name)) || rewritten.contains(ref.snapshotId())) {
            updates.add(
                new MetadataUpdate.SetSnapshotRef(
                    name,
                    standIns.getOrDefault(ref.snapshotId(), ref.snapshotId()),
                    ref.type(),
                    ref.minSnapshotsToKeep(),
                    ref.maxSnapshotAgeMs(),
                    ref.maxRefAgeMs()));
          }
        });
    Set<Long> kept = snapshots.stream().map(Snapshot::snapshotId).collect(Collectors.toSet());
    // Older servers take one id in an update.
    served.snapshots().stream()
        .map(Snapshot::snapshotId)
        .filter(id -> !kept.contains(id) || rewritten.contains(id))
        .forEach(id -> updates.add(new MetadataUpdate.RemoveSnapshots(id)));
    return updates;
  }

  /**
   * Servers take no snapshot with a sequence number that they have passed, or from before the
   * table's last change. A snapshot's files keep the numbers that its manifest list gives them.
   */
  private List<MetadataUpdate> additions() {
    List<MetadataUpdate> additions = new ArrayList<>();
    long sequence = served.lastSequenceNumber();
    long time =
        served.snapshotLog().stream()
            .mapToLong(HistoryEntry::timestampMillis)
            .reduce(served.lastUpdatedMillis(), Math::max);
    for (Snapshot snapshot : snapshots) {
      long id = snapshot.snapshotId();
      if (served.snapshot(id) == null || standIns.containsKey(id)) {
        sequence = Math.max(sequence + 1, snapshot.sequenceNumber());
        time = Math.max(time, snapshot.timestampMillis());
        ObjectNode json = json(snapshot).put("timestamp-ms", time);
        if (wanted.formatVersion() > 1) {
          json.put("sequence-number", sequence);
        }
        additions.add(new MetadataUpdate.AddSnapshot(SnapshotParser.fromJson(json.toString())));
      }
    }
    return additions;
  }

  /** A stand-in has no parent, so that no incremental reader takes it for a part of the history. */
  private ObjectNode json(Snapshot snapshot) {
    ObjectNode json = (ObjectNode) Json.tree(SnapshotParser.toJson(snapshot));
    Long standIn = standIns.get(snapshot.snapshotId());
    if (standIn != null) {
      json.put("snapshot-id", standIn).remove("parent-snapshot-id");
      json.withObjectProperty("summary")
          .put("operation", DataOperations.OVERWRITE)
          .put(TableState.ROWS_OF, TableState.rowsOf(snapshot));
    }
    return json;
  }

  private static long newId() {
    UUID random = UUID.randomUUID();
    return (random.getMostSignificantBits() ^ random.getLeastSignificantBits()) & Long.MAX_VALUE;
  }
}
