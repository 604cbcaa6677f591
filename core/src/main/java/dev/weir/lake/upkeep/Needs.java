package dev.weir.lake.upkeep;

import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.lake.iceberg.Metadata;
import dev.weir.lake.iceberg.SnapshotWindow;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.tree.Reach;
import dev.weir.lake.tree.TreeFiles;
import dev.weir.lake.warehouse.Locations;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.MetadataUpdate;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** The files that some states of a lake need. */
public final class Needs {
  private final TreeFiles files;
  private final Function<TableMetadata, Set<Long>> leaving;
  private final Reach reach;
  private final Set<String> folders = new HashSet<>();
  private final Set<String> spared = new HashSet<>();
  private final Set<String> mentioned = new HashSet<>();
  private final List<Problem> problems = new ArrayList<>();

  /**
   * @param leaving the snapshots of a published table that are to count as expired
   */
  Needs(List<KeptState> states, TreeFiles files, Function<TableMetadata, Set<Long>> leaving) {
    this.files = files;
    this.leaving = leaving;
    this.reach = new Reach(files);
    states.stream().filter(state -> state.isReachedBy(files)).forEach(this::add);
  }

  public Needs(List<KeptState> states, TreeFiles files) {
    this(states, files, table -> Set.of());
  }

  public Set<String> locations() {
    return reach.locations();
  }

  /** The folders of the relations. */
  Set<String> folders() {
    return folders;
  }

  /** Folders in which nothing may be deleted: their table says so, or cannot be read. */
  Set<String> spared() {
    return spared;
  }

  /** Files that the metadata lists, needed or not. No writer is still at work on them. */
  Set<String> mentioned() {
    return mentioned;
  }

  /** Why states could not be read, once for each folder. */
  public List<Problem> problems() {
    return problems;
  }

  /** The folder of the relation that has a metadata file. */
  public static String folderOf(String file) {
    return Locations.parent(file).flatMap(Locations::parent).orElse(file);
  }

  private void add(KeptState state) {
    String file = state.file();
    Set<String> own = new HashSet<>();
    if (file != null) {
      reach.addFile(file);
      own.add(folderOf(file));
    }
    try {
      Metadata metadata = state.read(files);
      own.add(metadata.location());
      if (metadata instanceof TableState table) {
        addTable(state, table.current());
      }
    } catch (WeirException damaged) {
      if (spared.addAll(own) || own.isEmpty()) {
        problems.add(damaged.problem());
      }
    }
    folders.addAll(own);
  }

  private void addTable(KeptState state, TableMetadata table) {
    boolean published = state.role() == KeptState.Role.PUBLISHED;
    if (published && !SnapshotWindow.mayCollect(table)) {
      spared.add(table.location());
    }
    table.previousFiles().forEach(entry -> mentioned.add(entry.file()));
    Set<Long> gone = published ? leaving.apply(table) : Set.of();
    Set<Long> added = new HashSet<>();
    for (MetadataUpdate update : table.changes()) {
      if (update instanceof MetadataUpdate.AddSnapshot addition) {
        added.add(addition.snapshot().snapshotId());
      }
    }
    for (Snapshot snapshot : table.snapshots()) {
      String list = snapshot.manifestListLocation();
      long id = snapshot.snapshotId();
      if (list != null) {
        mentioned.add(list);
      }
      boolean listed = published ? !gone.contains(id) : added.contains(id);
      if (snapshot.equals(table.currentSnapshot())
          || (listed && (list == null || files.exists(list)))) {
        reach.addSnapshot(table, snapshot);
      }
    }
  }
}
