package dev.weir.lake.upkeep;

import dev.weir.base.Cancellation;
import dev.weir.base.Folders;
import dev.weir.base.Problem;
import dev.weir.lake.LakeHome;
import dev.weir.lake.database.Database;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.locks.Presence;
import dev.weir.lake.tree.TreeFiles;
import dev.weir.lake.warehouse.Locations;
import dev.weir.lake.warehouse.StoredFile;
import dev.weir.lake.warehouse.Volume;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.relocated.com.google.common.collect.Lists;

/**
 * Deletes the files that no kept state needs. The caller holds the lock of upkeep.
 *
 * <p>It lists the files, begins a new moment, and only then reads the catalog. A command that
 * enters later cannot come upon a listed file that the catalog does not name, so such a file can go
 * once all earlier commands have ended. Until then it is noted with that moment, for a later sweep.
 */
final class Sweep {
  /** As many files as S3 deletes in one request. */
  private static final int BATCH = 1000;

  private final Database database;
  private final LakeHome home;
  private final Presence presence;
  private final Cancellation cancellation;
  private final TableFolders folders;
  private final Volume volume;

  /**
   * @param dead the folders in which no relation lives
   */
  private record Garbage(
      List<TableFolders.Entry> entries, Set<String> dead, long recent, List<Problem> problems) {}

  Sweep(Database database, LakeHome home, Presence presence, Cancellation cancellation) {
    this.database = database;
    this.home = home;
    this.volume = home.warehouse().volume();
    this.presence = presence;
    this.cancellation = cancellation;
    this.folders = new TableFolders(database, home);
  }

  /** What a sweep would do if no command were running. */
  Swept forecast(Instant settled, Function<TableMetadata, Set<Long>> leaving) {
    Set<String> own = folders.list();
    Garbage garbage = garbage(own, entries(own), settled, leaving);
    return report(garbage.entries(), garbage, 0);
  }

  /**
   * @param settled a file that another engine may have written is left if it is newer
   * @param waiting called again and again while earlier commands run; false to wait no longer
   */
  Swept run(Instant settled, BooleanSupplier waiting) {
    Set<String> own = folders.list();
    List<TableFolders.Entry> entries = entries(own);
    long moment = Moments.beginNext(database);
    while (presence.earliest().orElse(moment) < moment && waiting.getAsBoolean()) {
      cancellation.check();
      database.locks().pause();
    }
    long earliest = presence.earliest().orElse(moment);
    database.refresh();
    Garbage garbage = garbage(own, entries, settled, table -> Set.of());
    Map<String, Long> noted = noted();
    Map<String, Long> left = new TreeMap<>();
    List<TableFolders.Entry> going = new ArrayList<>();
    for (TableFolders.Entry entry : garbage.entries()) {
      String name = folders.name(entry.location());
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
      garbage.dead().forEach(this::deleteEmptyFolders);
    }
    // An earlier command may have claimed a folder that it has yet to write to.
    List<String> gone =
        garbage.dead().stream()
            .filter(dead -> earliest >= moment && !volume.hasFolder(dead))
            .toList();
    database.write(
        () -> {
          database.execute("DELETE FROM weir_condemned");
          left.forEach(
              (name, since) ->
                  database.execute("INSERT INTO weir_condemned VALUES (?, ?)", name, since));
          folders.release(gone);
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

  private List<TableFolders.Entry> entries(Set<String> own) {
    return own.stream().flatMap(folder -> folders.entries(folder).stream()).toList();
  }

  private Garbage garbage(
      Set<String> own,
      List<TableFolders.Entry> entries,
      Instant settled,
      Function<TableMetadata, Set<Long>> leaving) {
    Needs needs =
        new Needs(
            database.read(() -> KeptStates.in(database)), new TreeFiles(home.warehouse()), leaving);
    Set<String> needed = real(needs.locations());
    // The folder of a write stays as long as any file in it does.
    for (String file : List.copyOf(needed)) {
      Optional<String> parent = Locations.parent(file);
      while (parent.isPresent() && needed.add(parent.get())) {
        parent = Locations.parent(parent.get());
      }
    }
    Set<String> spared = real(needs.spared());
    Set<String> mentioned = real(needs.mentioned());
    Set<String> dead = new TreeSet<>(own);
    dead.removeAll(real(needs.folders()));
    List<TableFolders.Entry> unneeded = new ArrayList<>();
    long recent = 0;
    for (TableFolders.Entry entry : entries) {
      if (needed.contains(entry.location()) || spared.contains(entry.folder())) {
        continue;
      }
      // Another engine may be making a table in a folder that a catalog has given out again.
      if (entry.isWrittenByWeir()
          || (dead.contains(entry.folder()) && home.hasMade(entry.folder()))
          || mentioned.contains(entry.location())
          || !entry.file().modified().isAfter(settled)) {
        unneeded.add(entry);
      } else {
        recent++;
      }
    }
    return new Garbage(unneeded, dead, recent, needs.problems());
  }

  private Set<String> real(Set<String> locations) {
    return locations.stream()
        .filter(home.warehouse()::reaches)
        .map(folders::real)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** Manifest lists go first, so that a snapshot that still has its list is whole. */
  private void delete(List<TableFolders.Entry> entries) {
    Map<Boolean, List<String>> isList =
        files(entries)
            .map(TableFolders.Entry::location)
            .collect(Collectors.partitioningBy(file -> Locations.name(file).startsWith("snap-")));
    for (List<String> files : List.of(isList.get(true), isList.get(false))) {
      for (List<String> batch : Lists.partition(files, BATCH)) {
        cancellation.check();
        database.locks().requireIntact();
        volume.delete(batch);
      }
    }
    deleteIfEmpty(entries.stream().map(TableFolders.Entry::file));
  }

  private void deleteEmptyFolders(String folder) {
    deleteIfEmpty(volume.list(folder).stream());
    volume.deleteIfEmpty(folder);
  }

  private void deleteIfEmpty(Stream<StoredFile> listed) {
    listed
        .filter(StoredFile::isFolder)
        .map(StoredFile::location)
        .sorted(Comparator.reverseOrder())
        .forEach(volume::deleteIfEmpty);
  }

  private static Stream<TableFolders.Entry> files(List<TableFolders.Entry> entries) {
    return entries.stream().filter(entry -> !entry.file().isFolder());
  }

  private static Swept report(List<TableFolders.Entry> gone, Garbage garbage, long inUse) {
    return new Swept(
        files(gone).count(),
        files(gone).mapToLong(entry -> entry.file().bytes()).sum(),
        inUse,
        garbage.recent(),
        garbage.problems());
  }
}
