package dev.weir.lake.upkeep;

import dev.weir.base.Digest;
import dev.weir.base.Folders;
import dev.weir.lake.LocalFiles;
import dev.weir.lake.disk.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Where the files that a moved lake's metadata names are now. */
final class Places {
  /** A table's folder, {@code metadata} and a file's name leave no doubt about the file. */
  private static final int TELLING_PARTS = 3;

  private final Path warehouse;
  private final Path project;

  /** The folders that went as a whole, each before those above it. */
  private final Map<Path, Path> moved = new TreeMap<>(Comparator.reverseOrder());

  /** Folders of which only a part may have come along. */
  private final Map<Path, Path> guessed = new TreeMap<>(Comparator.reverseOrder());

  Places(Path oldWarehouse, Path warehouse, Path project) {
    this.warehouse = warehouse;
    this.project = Storage.get("find", project, () -> Folders.real(project));
    moved.put(warehouse, warehouse);
    moved.put(oldWarehouse, warehouse);
  }

  /**
   * Looks for a metadata file that was named through a link, or lay beside the warehouse in the
   * project's folder. The files around it are then looked for in the same way.
   */
  void learnFrom(String metadataFile) {
    Path file = LocalFiles.path(metadataFile);
    if (!locate(metadataFile).equals(metadataFile) || !file.isAbsolute()) {
      return;
    }
    for (int start = 1; start + TELLING_PARTS <= file.getNameCount(); start++) {
      Path rest = file.subpath(start, file.getNameCount());
      for (Path base : List.of(warehouse, project)) {
        if (Files.isRegularFile(base.resolve(rest))) {
          guessed.put(file.getRoot().resolve(file.subpath(0, start)), base);
          return;
        }
      }
    }
  }

  /** A location that did not move comes back as it is. */
  String locate(String location) {
    if (!LocalFiles.isLocal(location)) {
      return location;
    }
    Path path = LocalFiles.path(location);
    return under(moved, path)
        .or(() -> under(guessed, path).filter(Files::exists))
        .filter(found -> !found.equals(path))
        .map(Path::toString)
        .orElse(location);
  }

  /**
   * The folder that a relation is written to from now on. One that stayed behind may be the
   * original's too, so its files are only read, and new ones go into the warehouse.
   */
  String folder(String location) {
    String located = locate(location);
    if (!LocalFiles.isLocal(located)) {
      return location;
    }
    Path path = LocalFiles.path(located);
    Path real = Storage.get("find", path, () -> Folders.real(path));
    if (real.startsWith(warehouse) || (!located.equals(location) && real.startsWith(project))) {
      return located;
    }
    String name = path.getFileName() + "-" + Digest.of(List.of(location)).substring(0, 8);
    return warehouse.resolve("_outside").resolve(name).toString();
  }

  private static Optional<Path> under(Map<Path, Path> folders, Path path) {
    return folders.entrySet().stream()
        .filter(entry -> path.startsWith(entry.getKey()))
        .findFirst()
        .map(entry -> entry.getValue().resolve(entry.getKey().relativize(path)));
  }
}
