package dev.weir.lake.upkeep;

import dev.weir.base.Cancellation;
import dev.weir.base.Folders;
import dev.weir.base.Problem;
import dev.weir.lake.LakeHome;
import dev.weir.lake.LocalFiles;
import dev.weir.lake.database.Database;
import dev.weir.lake.disk.LockFile;
import dev.weir.lake.disk.Presence;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.tree.TreeFiles;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;

/**
 * Deletes the files that no kept state needs. The caller holds the lock of upkeep.
 *
 * <p>It lists the files, begins a new moment, and only then reads the catalog. A command that
 * enters later cannot come upon a listed file that the catalog does not name, so such a file can go
 * once all earlier commands have ended. Until then it is noted with that moment, for a later sweep.
 */
final class Sweep {
  private final Database database;
  private final LakeHome home;
  private final Presence presence;
  private final Cancellation cancellation;
  private final TableFolders folders;

  /**
   * @param dead the folders in which no relation lives
   */
  private record Garbage(
      List<TableFolders.Entry> entries, Set<Path> dead, long recent, List<Problem> problems) {}

  Sweep(Database database, LakeHome home, Presence presence, Cancellation cancellation) {
    this.database = database;
    this.home = home;
    this.presence = presence;
    this.cancellation = cancellation;
    this.folders = new TableFolders(database, home);
  }

  /** What a sweep would do if no command were running. */
  Swept forecast(Instant settled, Function<TableMetadata, Set<Long>> leaving) {
    Set<Path> own = folders.list();
    Garbage garbage = garbage(own, entries(own), settled, leaving);
    return report(garbage.entries(), garbage, 0);
  }

  /**
   * @param settled a file that another engine may have written is left if it is newer
   * @param waiting called again and again while earlier commands run; false to wait no longer
   */
  Swept run(Instant settled, BooleanSupplier waiting) {
    Set<Path> own = folders.list();
    List<TableFolders.Entry> entries = entries(own);
    long moment = Moments.beginNext(database);
    while (presence.earliest().orElse(moment) < moment && waiting.getAsBoolean()) {
      cancellation.check();
      LockFile.pause();
    }
    long earliest = presence.earliest().orElse(moment);
    Garbage garbage = garbage(own, entries, settled, table -> Set.of());
    Map<String, Long> noted = noted();
    Map<String, Long> left = new TreeMap<>();
    List<TableFolders.Entry> going = new ArrayList<>();
    for (TableFolders.Entry entry : garbage.entries()) {
      String name = home.warehouse().relativize(entry.path()).toString();
      long since = noted.getOrDefault(name, moment);
      if (since <= earliest) {
        going.add(entry);
      } else {
        left.put(name, since);
      }
    }
    delete(going);
    Storage.run("delete", home.restoreFolder(), () -> Folders.delete(home.restoreFolder()));
    if (earliest >= moment) {
      garbage.dead().forEach(Sweep::deleteEmptyFolders);
    }
    database.write(
        () -> {
          database.execute("DELETE FROM weir_condemned");
          left.forEach(
              (name, since) ->
                  database.execute("INSERT INTO weir_condemned VALUES (?, ?)", name, since));
          folders.release();
        });
    return report(going, garbage, files(garbage.entries()).count() - files(going).count());
  }

  /** Whether an earlier sweep had to leave files. */
  boolean hasArrears() {
    return database.number("SELECT count(*) FROM weir_condemned") > 0;
  }

  private Map<String, Long> noted() {
    Map<String, Long> noted = new HashMap<>();
    database
        .list(
            "SELECT path, moment FROM weir_condemned",
            row -> Map.entry(row.getString(1), row.getLong(2)))
        .forEach(entry -> noted.put(entry.getKey(), entry.getValue()));
    return noted;
  }

  private List<TableFolders.Entry> entries(Set<Path> own) {
    return own.stream().flatMap(folder -> folders.entries(folder).stream()).toList();
  }

  private Garbage garbage(
      Set<Path> own,
      List<TableFolders.Entry> entries,
      Instant settled,
      Function<TableMetadata, Set<Long>> leaving) {
    Needs needs = new Needs(database.read(() -> KeptStates.in(database)), new TreeFiles(), leaving);
    Set<Path> needed = real(needs.locations());
    // The folder of a write stays as long as any file in it does.
    for (Path file : List.copyOf(needed)) {
      Path parent = file.getParent();
      while (parent != null && needed.add(parent)) {
        parent = parent.getParent();
      }
    }
    Set<Path> spared = real(needs.spared());
    Set<Path> mentioned = real(needs.mentioned());
    Set<Path> dead = new TreeSet<>(own);
    dead.removeAll(real(needs.folders()));
    List<TableFolders.Entry> unneeded = new ArrayList<>();
    long recent = 0;
    for (TableFolders.Entry entry : entries) {
      if (needed.contains(entry.path()) || spared.contains(entry.folder())) {
        continue;
      }
      if (entry.isWrittenByWeir()
          || dead.contains(entry.folder())
          || mentioned.contains(entry.path())
          || !entry.attributes().lastModifiedTime().toInstant().isAfter(settled)) {
        unneeded.add(entry);
      } else {
        recent++;
      }
    }
    return new Garbage(unneeded, dead, recent, needs.problems());
  }

  private Set<Path> real(Set<String> locations) {
    return locations.stream()
        .filter(LocalFiles::isLocal)
        .map(folders::real)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** Manifest lists go first, so that a snapshot that still has its list is whole. */
  private void delete(List<TableFolders.Entry> entries) {
    List<Path> paths =
        files(entries)
            .map(TableFolders.Entry::path)
            .sorted(Comparator.comparing(path -> !path.toFile().getName().startsWith("snap-")))
            .toList();
    for (Path path : paths) {
      cancellation.check();
      Storage.run("delete", path, () -> Files.deleteIfExists(path));
    }
    entries.stream()
        .filter(entry -> entry.attributes().isDirectory())
        .map(TableFolders.Entry::path)
        .sorted(Comparator.reverseOrder())
        .forEach(folder -> folder.toFile().delete());
  }

  /** A folder with anything left in it refuses to go. */
  private static void deleteEmptyFolders(Path folder) {
    if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      File[] children = Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]);
      Arrays.stream(children).map(File::toPath).forEach(Sweep::deleteEmptyFolders);
      folder.toFile().delete();
    }
  }

  private static Stream<TableFolders.Entry> files(List<TableFolders.Entry> entries) {
    return entries.stream().filter(entry -> entry.attributes().isRegularFile());
  }

  private static Swept report(List<TableFolders.Entry> gone, Garbage garbage, long inUse) {
    return new Swept(
        files(gone).count(),
        files(gone).mapToLong(entry -> entry.attributes().size()).sum(),
        inUse,
        garbage.recent(),
        garbage.problems());
  }
}
