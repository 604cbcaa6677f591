package dev.weir.lake.upkeep;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.lake.LakeHome;
import dev.weir.lake.database.Database;
import dev.weir.lake.warehouse.Locations;
import dev.weir.lake.warehouse.StoredFile;
import dev.weir.lake.warehouse.Volume;
import dev.weir.lake.warehouse.Warehouse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The folders of the warehouse that are this lake's: those that Weir made for it, and those of the
 * tables that Weir has written to. Nothing is deleted anywhere else, and no link is followed.
 */
public final class TableFolders {
  private static final Pattern ICEBERG_FILE =
      Pattern.compile(".*\\.(parquet|avro|orc|puffin|stats|metadata\\.json(\\.gz)?)");
  private static final Pattern WRITE_FOLDER =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}(/.*)?");

  private final Database database;
  private final LakeHome home;
  private final Warehouse warehouse;
  private final Map<String, String> realFolders = new HashMap<>();

  /**
   * A data or metadata file, or the folder of one of Weir's writes.
   *
   * @param folder the table's
   */
  record Entry(String folder, StoredFile file) {
    String location() {
      return file.location();
    }

    /** Other engines do not write into such folders. */
    boolean isWrittenByWeir() {
      return Locations.below(folder + "/data", location())
          .filter(inside -> WRITE_FOLDER.matcher(inside).matches())
          .isPresent();
    }

    private boolean belongsToTable() {
      return file.isFolder()
          ? isWrittenByWeir()
          : ICEBERG_FILE.matcher(location()).matches()
              && Stream.of("/data", "/metadata")
                  .anyMatch(part -> Locations.isWithin(folder + part, location()));
    }
  }

  TableFolders(Database database, LakeHome home) {
    this.database = database;
    this.home = home;
    this.warehouse = home.warehouse();
  }

  /** Notes the folders that Weir has written to, which expiry would make the catalog forget. */
  void claim() {
    Set<String> folders = new TreeSet<>();
    for (CommitRows.Change row : new CommitRows(database).all()) {
      if (row.isWrittenByWeir() && row.file() != null) {
        folders.add(Needs.folderOf(row.file()));
      }
    }
    for (SavedRows.SavedChange change : SavedRows.changes(database)) {
      JsonNode updates = change.state().path("change").path("updates");
      updates
          .valueStream()
          .filter(update -> update.has("location"))
          .forEach(update -> folders.add(update.get("location").asText()));
    }
    folders.stream()
        .filter(warehouse::reaches)
        .map(this::real)
        .forEach(folder -> claimIn(database, warehouse, folder));
  }

  /** Gives a catalog the folders of the one that it replaces, so that their files are swept. */
  public static void handOver(Database replaced, Database next, LakeHome home) {
    if (home.formerIn(replaced).filter(home::sharesWarehouseWith).isEmpty()) {
      TableFolders folders = new TableFolders(replaced, home.markedBy(replaced));
      folders.claim();
      folders.list().forEach(folder -> claimIn(next, home.warehouse(), folder));
    }
  }

  /** Notes a folder that a REST catalog has chosen for a relation of the lake's. */
  public static void claim(Database database, Warehouse warehouse, String folder) {
    if (warehouse.holds(folder)) {
      claimIn(database, warehouse, warehouse.volume(folder).real(folder));
    }
  }

  private static void claimIn(Database catalog, Warehouse warehouse, String folder) {
    Locations.below(warehouse.root(), folder)
        .ifPresent(
            name ->
                catalog.execute(
                    "INSERT INTO weir_folders VALUES (?) ON CONFLICT DO NOTHING", name));
  }

  private static List<String> claimed(Database database) {
    return database.list("SELECT folder FROM weir_folders ORDER BY 1", row -> row.getString(1));
  }

  /** Gives up some folders, which are gone. */
  void release(List<String> gone) {
    gone.forEach(
        folder -> database.execute("DELETE FROM weir_folders WHERE folder = ?", name(folder)));
  }

  /** What the catalog calls something in the warehouse. */
  String name(String location) {
    return Locations.below(warehouse.root(), location).orElseThrow();
  }

  Set<String> list() {
    Volume volume = warehouse.volume();
    Set<String> folders = new TreeSet<>();
    claimed(database).forEach(folder -> folders.add(warehouse.resolve(folder)));
    for (String namespace : volume.folders(warehouse.root())) {
      volume.folders(namespace).stream().filter(home::hasMade).forEach(folders::add);
    }
    folders.removeIf(folder -> !realFolder(folder).equals(folder));
    return folders;
  }

  List<Entry> entries(String folder) {
    return warehouse.volume().list(folder).stream()
        .map(file -> new Entry(folder, file))
        .filter(Entry::belongsToTable)
        .toList();
  }

  /** The location under which {@link #entries} would give one, by whatever links it is named. */
  String real(String location) {
    String plain = Locations.plain(location);
    return Locations.parent(plain)
        .map(parent -> realFolder(parent) + "/" + Locations.name(plain))
        .orElse(plain);
  }

  private String realFolder(String folder) {
    return realFolders.computeIfAbsent(folder, warehouse.volume(folder)::real);
  }
}
