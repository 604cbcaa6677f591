package dev.weir.lake.upkeep;

import dev.weir.base.Digest;
import dev.weir.base.Folders;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.warehouse.Locations;
import dev.weir.lake.warehouse.Warehouse;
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

  private final Warehouse warehouse;
  private final String project;

  /** The folders that went as a whole, each before those above it. */
  private final Map<String, String> moved = new TreeMap<>(Comparator.reverseOrder());

  /** Folders of which only a part may have come along. */
  private final Map<String, String> guessed = new TreeMap<>(Comparator.reverseOrder());

  Places(String oldWarehouse, Warehouse warehouse, Path project) {
    this.warehouse = warehouse;
    this.project = Storage.get("find", project, () -> Folders.real(project)).toString();
    moved.put(warehouse.root(), warehouse.root());
    moved.put(oldWarehouse, warehouse.root());
  }

  /**
   * Looks for a metadata file that was named through a link, or lay beside the warehouse in the
   * project's folder. The files around it are then looked for in the same way.
   */
  void learnFrom(String metadataFile) {
    if (!Locations.isLocal(metadataFile) || !locate(metadataFile).equals(metadataFile)) {
      return;
    }
    Path file = Locations.path(metadataFile);
    for (int start = 1;
        file.isAbsolute() && start + TELLING_PARTS <= file.getNameCount();
        start++) {
      Path rest = file.subpath(start, file.getNameCount());
      for (String base : List.of(warehouse.root(), project)) {
        if (warehouse.exists(base + "/" + rest)) {
          guessed.put(file.getRoot().resolve(file.subpath(0, start)).toString(), base);
          return;
        }
      }
    }
  }

  /** A location that did not move comes back as it is. */
  String locate(String location) {
    String plain = Locations.plain(location);
    return under(moved, plain)
        .or(() -> under(guessed, plain).filter(this::isThere))
        .filter(found -> !found.equals(plain))
        .orElse(location);
  }

  /**
   * The folder that a relation is written to from now on. One that stayed behind may be the
   * original's too, so its files are only read, and new ones go into the warehouse.
   */
  String folder(String location) {
    String located = locate(location);
    if (!warehouse.reaches(located)) {
      return location;
    }
    String real = warehouse.volume(located).real(located);
    if (Locations.isWithin(warehouse.root(), real)
        || (!located.equals(location) && Locations.isWithin(project, real))) {
      return located;
    }
    String name = Locations.name(Locations.plain(located));
    return warehouse.resolve(
        "_outside/" + name + "-" + Digest.of(List.of(location)).substring(0, 8));
  }

  private boolean isThere(String location) {
    return warehouse.exists(location) || warehouse.volume(location).hasFolder(location);
  }

  private static Optional<String> under(Map<String, String> folders, String location) {
    return folders.entrySet().stream()
        .filter(entry -> Locations.isWithin(entry.getKey(), location))
        .findFirst()
        .map(entry -> entry.getValue() + location.substring(entry.getKey().length()));
  }
}
