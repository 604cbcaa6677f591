package dev.weir.lake.disk;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one change wrote into a relation's folder. Only its owner may delete it, and nobody may once
 * it is kept.
 */
public final class NewFiles {
  private final Path folder;
  private final Set<Path> files = new TreeSet<>();
  private final List<Path> directories = new ArrayList<>();
  private @Nullable Object owner;
  private boolean deleted;

  public NewFiles(Path folder, Object owner) {
    this.folder = folder;
    this.owner = owner;
  }

  /** Declares that the relation is new, so its whole folder goes if the change does. */
  public synchronized void includeFolder() {
    directories.add(folder);
  }

  public synchronized Path newDataDirectory() {
    Path directory = folder.resolve("data").resolve(UUID.randomUUID().toString());
    directories.add(directory);
    return Storage.get("make the folder", directory, () -> Files.createDirectories(directory));
  }

  /** Notes a data or delete file, which must lie in a folder that belongs to this change. */
  public synchronized void addData(Path file) {
    if (directories.stream().noneMatch(file::startsWith)) {
      throw new IllegalArgumentException(file + " is not in a data directory of this edit");
    }
    files.add(file);
  }

  public synchronized void addMetadata(Path file) {
    files.add(file);
  }

  /** Forgets a file that its writer has deleted again. */
  public synchronized void remove(Path file) {
    files.remove(file);
  }

  /** The files, and each folder that may have gained an entry with them. */
  public static Set<Path> toSync(List<NewFiles> changes) {
    Set<Path> paths = new TreeSet<>();
    changes.forEach(change -> change.addTo(paths));
    return paths;
  }

  private synchronized void addTo(Set<Path> paths) {
    // The relation's folder may be new, and so may its namespace's.
    int warehouseDepth = folder.getNameCount() - 2;
    for (Path file : files) {
      for (Path path = file;
          path != null && path.getNameCount() >= warehouseDepth;
          path = path.getParent()) {
        paths.add(path);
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

  /** Deletes everything if the caller is still the owner, and else only folders left unused. */
  public synchronized void discard(Object caller) {
    if (!caller.equals(owner)) {
      Set<Path> used = new HashSet<>(Set.of(folder));
      addTo(used);
      directories.stream().filter(directory -> !used.contains(directory)).forEach(NewFiles::delete);
      return;
    }
    deleted = true;
    owner = null;
    files.forEach(NewFiles::delete);
    directories.forEach(NewFiles::delete);
  }

  /** What cannot be deleted only takes up room, which is no reason to fail a run. */
  private static void delete(Path path) {
    File file = path.toFile();
    File[] children = Files.isSymbolicLink(path) ? null : file.listFiles();
    if (children != null) {
      Arrays.stream(children).map(File::toPath).forEach(NewFiles::delete);
    }
    file.delete();
  }
}
