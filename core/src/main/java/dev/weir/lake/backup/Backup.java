package dev.weir.lake.backup;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.base.WorkFolder;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeHome;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.Opening;
import dev.weir.lake.database.Copies;
import dev.weir.lake.database.Database;
import dev.weir.lake.database.SqliteFile;
import dev.weir.lake.disk.DiskSync;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.tree.TreeFiles;
import dev.weir.lake.upkeep.KeptStates;
import dev.weir.lake.upkeep.Needs;
import dev.weir.lake.warehouse.Locations;
import dev.weir.lake.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.io.InputFile;

/** Copies one state of the catalog, and every file that it names. Builds go on meanwhile. */
public final class Backup {
  private final LakeHome home;
  private final Warehouse warehouse;
  private final Path work;
  private final Cancellation cancellation;

  private Backup(LakeHome home, Warehouse warehouse, Path work, Cancellation cancellation) {
    this.home = home;
    this.warehouse = warehouse;
    this.work = work;
    this.cancellation = cancellation;
  }

  /** Writes a backup, which appears at its place whole and synced, or not at all. */
  public static Contents take(
      LakeSettings settings, Path place, Instant now, Cancellation cancellation) {
    LakeHome home = LakeHome.of(settings);
    requireFree(settings, home, place);
    Path parent = Objects.requireNonNull(place.getParent());
    // While the lake is open, upkeep deletes no file that the copied catalog can name.
    try (Lake lake = Lake.openForReading(settings)) {
      long relations = lake.current().names().size();
      DiskSync.createDirectories(parent);
      Path drafts = parent.resolve(".weir-backup");
      WorkFolder.sweep(drafts);
      return Storage.get(
          "write the backup",
          place,
          () -> {
            try (WorkFolder work = WorkFolder.claim(WorkFolder.newPathIn(drafts))) {
              return new Backup(home, lake.warehouse(), work.path(), cancellation)
                  .write(place, now, relations);
            } finally {
              drafts.toFile().delete();
            }
          });
    }
  }

  private static void requireFree(LakeSettings settings, LakeHome home, Path place) {
    if (home.catalog().isAbsent()) {
      throw noLake(home);
    }
    if (settings.contains(place)) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "%s lies in the lake itself.", place)
          .withHint("Put the backup somewhere else, best on another disk.")
          .toException();
    }
    String[] entries = place.toFile().list();
    if (Files.exists(place) && (entries == null || entries.length > 0)) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT, "%s exists, and a backup replaces nothing.", place)
          .withHint("Name a new folder, or a new .tar, .tar.gz or .zip file.")
          .toException();
    }
  }

  private static WeirException noLake(LakeHome home) {
    return Problem.of(ErrorCode.INVALID_ARGUMENT, "There is no lake at %s.", home.catalog())
        .withHint("`weir build` makes one.")
        .toException();
  }

  private Contents write(Path place, Instant now, long relations) throws IOException {
    Path catalog = work.resolve(Contents.CATALOG);
    try (Database live = Opening.asItIs(home)) {
      if (home.catalog().file().isEmpty() && home.markedBy(live).mark().isEmpty()) {
        throw noLake(home);
      }
      live.refresh();
      Copies.toFile(live, catalog);
    }
    SortedMap<String, String> files = new TreeMap<>(Map.of(Contents.CATALOG, catalog.toString()));
    SortedSet<String> outside = new TreeSet<>();
    for (String location : needed(catalog)) {
      inWarehouse(location)
          .ifPresentOrElse(
              path -> files.put(Contents.WAREHOUSE + "/" + path, warehouse.resolve(path)),
              () -> outside.add(location.replaceFirst("/(data|metadata)/.*", "")));
    }
    Path draft = work.resolve("backup");
    SortedMap<String, Contents.Checksum> checksums = new TreeMap<>();
    Contents contents =
        new Contents(Contents.VERSION, now, relations, checksums, List.copyOf(outside));
    try (Packing.Sink sink = Packing.of(place).create(draft)) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        cancellation.check();
        checksums.put(file.getKey(), sink.add(file.getKey(), input(file.getValue())));
      }
      Path list = Files.writeString(work.resolve(Contents.FILE), Json.write(contents));
      sink.add(Contents.FILE, input(list.toString()));
    }
    try (Stream<Path> written = Files.walk(draft)) {
      DiskSync.all(written.collect(Collectors.toSet()));
    }
    Files.move(draft, place, StandardCopyOption.ATOMIC_MOVE);
    DiskSync.all(Set.of(Objects.requireNonNull(place.getParent())));
    return contents;
  }

  private InputFile input(String location) {
    return warehouse.volume(location).input(location);
  }

  private Set<String> needed(Path catalog) {
    try (Database copy = new SqliteFile(catalog).open()) {
      Needs needs = new Needs(KeptStates.in(copy), new TreeFiles(warehouse));
      if (!needs.problems().isEmpty()) {
        throw needs
            .problems()
            .get(0)
            .withHint(
                "A backup must be whole. Build that table again, and let the damaged states expire"
                    + " with `weir maintain --keep`.")
            .toException();
      }
      return needs.locations();
    }
  }

  /**
   * A folder of the warehouse may be a link to another disk, and its files are the lake's still.
   */
  private Optional<String> inWarehouse(String location) {
    if (!warehouse.reaches(location)) {
      return Optional.empty();
    }
    String named =
        Locations.isLocal(location) ? Locations.path(location).normalize().toString() : location;
    return Locations.below(warehouse.root(), named)
        .or(() -> Locations.below(warehouse.root(), warehouse.volume(named).real(named)));
  }
}
