package dev.weir.lake;

import dev.weir.base.Digest;
import dev.weir.base.ErrorCode;
import dev.weir.base.Folders;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.database.Database;
import dev.weir.lake.database.DatabaseAddress;
import dev.weir.lake.database.SqliteFile;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.warehouse.Locations;
import dev.weir.lake.warehouse.Warehouse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Where a lake's files are.
 *
 * @param catalog the database with Weir's own tables
 * @param mark what the folders that this lake makes end in; empty until its catalog has been read
 */
public record LakeHome(DatabaseAddress catalog, Warehouse warehouse, Lenders lenders, String mark) {
  private static final int FOLDER_NAME_LENGTH = 64;

  /**
   * Where a catalog believes its lake to be.
   *
   * @param catalog a path, or the identity of a database on a server
   */
  public record Recorded(String catalog, String warehouse) {
    public boolean isFile() {
      return catalog.startsWith("/");
    }
  }

  public static LakeHome of(LakeSettings settings) {
    return new LakeHome(
        settings.database(),
        Warehouse.of(settings.directory(), settings.warehouse(), settings.store()),
        new Lenders(settings.lenders()),
        "");
  }

  /** The catalog and a local warehouse, with any symbolic links still in their paths. */
  static List<Path> written(LakeSettings settings) {
    Path directory = settings.directory().toAbsolutePath();
    List<Path> paths = new ArrayList<>();
    settings.catalog().database(directory).file().ifPresent(paths::add);
    if (Locations.isLocal(settings.warehouse())) {
      paths.add(directory.resolve(Locations.path(settings.warehouse())));
    }
    return paths;
  }

  /** Where a backup is unpacked, on the warehouse's disk and under the lock of upkeep. */
  public Path restoreFolder() {
    String name = ".restore-" + Digest.of(List.of(catalog.identity())).substring(0, 8);
    return warehouse.volume().directoryFor(warehouse.root()).resolve(name);
  }

  /** SQLite's journals and the locks lie beside the catalog, and their names begin with its own. */
  boolean contains(Path path) {
    Path place = real(path);
    return warehouse.directory().filter(place::startsWith).isPresent()
        || Stream.of("", "-wal", "-shm", "-journal", "-locks")
            .anyMatch(
                suffix ->
                    catalog.file().filter(file -> place.startsWith(file + suffix)).isPresent());
  }

  /** A folder for a new relation. No other has had it, so a name can be used again safely. */
  String newFolder(RelationName name) {
    String suffix = UUID.randomUUID().toString().substring(0, 8) + mark;
    return warehouse.resolve(
        folderName(name.schema()) + "/" + folderName(name.name()) + "-" + suffix);
  }

  /** Whether a folder is one that {@link #newFolder} gave, and not another catalog's. */
  public boolean hasMade(String folder) {
    return !mark.isEmpty() && folder.endsWith(mark);
  }

  /** Whether a catalog has chosen a new table's folder, which other tables may have had before. */
  boolean mayShare(String folder) {
    return !folder.endsWith(mark);
  }

  /** This home, with the mark that its catalog holds. */
  public LakeHome markedBy(Database database) {
    String stored =
        database.first("SELECT mark FROM weir_upkeep", row -> row.getString(1)).orElse("");
    return new LakeHome(catalog, warehouse, lenders, stored);
  }

  boolean isRecordedIn(Database database) {
    return recordedIn(database).filter(this::isSamePlaceAs).isPresent()
        && !markedBy(database).mark.isEmpty();
  }

  /** Where the lake's metadata believes it to be, if that is somewhere else. */
  public Optional<Recorded> formerIn(Database database) {
    return recordedIn(database).filter(made -> !isSamePlaceAs(made));
  }

  /** Whether another catalog, which is not known to be gone, has the same warehouse. */
  public boolean sharesWarehouseWith(Recorded other) {
    return warehouse.isAt(other.warehouse)
        && !hasCatalogOf(other)
        && (!other.isFile() || Files.exists(Path.of(other.catalog)));
  }

  /**
   * Iceberg's metadata holds absolute paths, so a lake with tables that was moved or copied would
   * read and write the original's files.
   */
  void refuseIfMoved(Database database) {
    Recorded made = recordedIn(database).orElse(new Recorded(catalog.identity(), warehouse.root()));
    String inUse =
        "SELECT 1 FROM iceberg_tables WHERE catalog_name = 'lake' UNION ALL SELECT 1 FROM weir_changes"
            + " UNION ALL SELECT 1 FROM weir_saved_changes LIMIT 1";
    if (isSamePlaceAs(made) || database.number(inUse) == 0) {
      return;
    }
    throw Problem.of(
            ErrorCode.CATALOG_ERROR,
            "This lake was moved or copied, and its tables name their files by the old paths.")
        .withDetails(
            List.of(
                "It was made at " + made.catalog + " and " + made.warehouse + ".",
                "It is now at " + catalog.identity() + " and " + warehouse + "."))
        .withDetails(
            catalog instanceof SqliteFile
                ? List.of()
                : List.of(
                    "All machines must name the same warehouse, and each REST catalog needs its own"
                        + " lake.state."))
        .withHint(
            "Run `weir maintain --relocate` for this target. It makes this a lake of its own, and leaves any"
                + " original as it is. If you changed these paths in weir.yml by mistake, change"
                + " them back.")
        .toException();
  }

  /** Notes that the lake is here, inside the caller's transaction. A new one gets its mark. */
  public void record(Database database) {
    database.execute("DELETE FROM weir_home");
    database.execute("INSERT INTO weir_home VALUES (?, ?)", catalog.identity(), warehouse.root());
    if (markedBy(database).mark.isEmpty()) {
      database.execute(
          "INSERT INTO weir_upkeep VALUES (?, ?)",
          UUID.randomUUID().toString().substring(0, 8),
          Instant.now().getEpochSecond());
    }
  }

  private boolean isSamePlaceAs(Recorded other) {
    return hasCatalogOf(other) && warehouse.isAt(other.warehouse);
  }

  private boolean hasCatalogOf(Recorded other) {
    return catalog
        .identity()
        .equals(other.isFile() ? real(Path.of(other.catalog)).toString() : other.catalog);
  }

  private static Optional<Recorded> recordedIn(Database database) {
    return database.first(
        "SELECT catalog, warehouse FROM weir_home",
        row -> new Recorded(row.getString(1), row.getString(2)));
  }

  private static Path real(Path path) {
    return Storage.get("find", path, () -> Folders.real(path));
  }

  private static String folderName(String name) {
    StringBuilder safe = new StringBuilder();
    for (int index = 0; index < Math.min(name.length(), FOLDER_NAME_LENGTH); index++) {
      char letter = name.charAt(index);
      safe.append(letter < 128 && Character.isLetterOrDigit(letter) ? letter : '_');
    }
    return safe.isEmpty() ? "_" : safe.toString();
  }
}
