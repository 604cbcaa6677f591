package dev.weir.lake.warehouse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.io.FileIO;
import org.jspecify.annotations.Nullable;

/**
 * What one change wrote into a relation's folder. Only its owner may delete it, and nobody may once
 * it is kept.
 */
public final class NewFiles {
  private final Warehouse warehouse;
  private final String folder;
  private final Set<String> files = new TreeSet<>();
  private final List<String> folders = new ArrayList<>();
  private @Nullable Object owner;
  private boolean deleted;

  public NewFiles(Warehouse warehouse, String folder, Object owner) {
    this.warehouse = warehouse;
    this.folder = Locations.plain(folder);
    this.owner = owner;
  }

  /** Iceberg's file access, which notes here what it writes. */
  public FileIO io() {
    return new WarehouseIo(warehouse, this);
  }

  /** Declares that the relation is new, so its whole folder goes if the change does. */
  public synchronized void includeFolder() {
    folders.add(folder);
  }

  public synchronized DataFolder newDataFolder() {
    DataFolder data = new DataFolder(warehouse, folder);
    folders.add(data.location());
    return data;
  }

  /** Notes a data or delete file, which must lie in a folder that belongs to this change. */
  public synchronized void addData(String location) {
    String file = Locations.plain(location);
    if (folders.stream().noneMatch(own -> Locations.isWithin(own, file))) {
      throw new IllegalArgumentException(file + " is not in a data directory of this edit");
    }
    files.add(file);
  }

  synchronized void addMetadata(String location) {
    files.add(Locations.plain(location));
  }

  /** Forgets a file that its writer has deleted again. */
  synchronized void remove(String location) {
    files.remove(Locations.plain(location));
  }

  /** The files, and each folder that may have gained an entry with them. */
  public static Set<String> toSync(List<NewFiles> changes) {
    Set<String> locations = new TreeSet<>();
    changes.forEach(change -> change.addTo(locations));
    return locations;
  }

  private synchronized void addTo(Set<String> locations) {
    // The relation's folder may be new, and so may its namespace's.
    String top = Locations.parent(folder).flatMap(Locations::parent).orElse("");
    for (String file : files) {
      Optional<String> next = Optional.of(file);
      while (next.isPresent() && locations.add(next.get()) && !next.get().equals(top)) {
        next = Locations.parent(next.get());
      }
    }
  }

  /** Promises that the files stay, because the catalog names them or may do so. */
  public synchronized void keep() {
    owner = null;
  }

  /** Passes the right to delete to a new owner, unless the files are kept. */
  public synchronized void handTo(Object next) {
    if (owner != null) {
      owner = next;
    }
  }

  public synchronized boolean isDeleted() {
    return deleted;
  }

  /**
   * Deletes everything if the caller is still the owner, and else only folders left unused. What
   * cannot be deleted only takes up room, which is no reason to fail a run.
   */
  public synchronized void discard(Object caller) {
    Volume volume = warehouse.volume(folder);
    if (caller.equals(owner)) {
      deleted = true;
      owner = null;
      volume.discard(files, folders);
      return;
    }
    Set<String> used = new HashSet<>();
    addTo(used);
    used.add(folder);
    volume.discard(List.of(), folders.stream().filter(own -> !used.contains(own)).toList());
  }
}
