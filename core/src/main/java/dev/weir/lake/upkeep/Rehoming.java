package dev.weir.lake.upkeep;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.database.Database;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.tree.TreeFiles;
import dev.weir.lake.warehouse.Locations;
import dev.weir.lake.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;

/**
 * Brings a table's files under the location that a REST catalog has given it, which is all that the
 * catalog's credentials let other engines read. They lie elsewhere if they were there before the
 * table: after a restore, say, or when a dropped table returns.
 */
final class Rehoming {
  private final Database database;
  private final Warehouse warehouse;
  private final TreeFiles files;

  /**
   * A table whose folder is not the one that the catalog has.
   *
   * @param file the lake's metadata file
   */
  record Stray(String uuid, String file, String from, String to) {}

  Rehoming(Database database, Warehouse warehouse) {
    this.database = database;
    this.warehouse = warehouse;
    this.files = new TreeFiles(warehouse);
  }

  /** It reads no file unless the names of a table's two metadata files leave a doubt. */
  List<Stray> strays() {
    record Row(String uuid, String file, String served) {}
    return database
        .list(
            "SELECT uuid, file, served FROM weir_served WHERE kind = 'TABLE' AND served NOT IN ('', file) ORDER BY 2",
            row -> new Row(row.getString(1), row.getString(2), row.getString(3)))
        .stream()
        .filter(row -> differ(Needs.folderOf(row.file), Needs.folderOf(row.served)))
        .map(row -> new Stray(row.uuid, row.file, locationIn(row.file), locationIn(row.served)))
        .filter(stray -> differ(stray.from, stray.to) && warehouse.holds(stray.to))
        .toList();
  }

  /** Copies the files of all their kept states, and then swaps. The caller has upkeep's lock. */
  void run(Relocation.DeleteWriter deletes, Cancellation cancellation) {
    // An earlier try may have left a commit pending, which this finishes.
    database.refresh();
    List<Stray> strays = strays();
    if (strays.isEmpty()) {
      return;
    }
    Move move = new Move(strays, deletes);
    Map<Stray, List<KeptState>> states = new HashMap<>();
    for (KeptState state : database.read(() -> KeptStates.in(database))) {
      move.strayOf(state)
          .ifPresent(stray -> states.computeIfAbsent(stray, any -> new ArrayList<>()).add(state));
    }
    states.forEach((stray, own) -> move.copy(stray, new Needs(own, files), cancellation));
    files.sync();
    database.write(
        () -> strays.forEach(stray -> TableFolders.claim(database, warehouse, stray.from)));
    new Repointing(database, warehouse, move).run(() -> {});
  }

  private String locationIn(String file) {
    return files.read(Kind.TABLE, file).location();
  }

  private boolean differ(String one, String other) {
    return warehouse.reaches(one) && warehouse.reaches(other) && !real(one).equals(real(other));
  }

  private String real(String folder) {
    return warehouse.volume(folder).real(folder);
  }

  /** It goes file by file, since two tables may have had one folder. */
  private final class Move extends FileMove {
    private final List<Stray> strays;
    private final Map<String, Stray> byUuid = new HashMap<>();
    private final Map<String, String> copies = new HashMap<>();
    private final Map<String, String> folders = new HashMap<>();

    Move(List<Stray> strays, Relocation.DeleteWriter deletes) {
      super(warehouse, deletes);
      this.strays = strays;
      strays.forEach(stray -> byUuid.put(stray.uuid, stray));
      strays.forEach(stray -> folders.put(stray.from, stray.to));
    }

    Optional<Stray> strayOf(KeptState state) {
      String file = state.file();
      if (state.kind() != Kind.TABLE || (file != null && !files.exists(file))) {
        return Optional.empty();
      }
      return Optional.ofNullable(byUuid.get(((TableState) state.read(files)).current().uuid()));
    }

    void copy(Stray stray, Needs needs, Cancellation cancellation) {
      for (String file : needs.locations()) {
        cancellation.check();
        Optional<String> rest = Locations.below(Locations.plain(stray.from), Locations.plain(file));
        // Metadata files are written anew, and some servers use the same names in every folder.
        if (rest.isPresent() && !file.contains(".metadata.json")) {
          String copy = Locations.plain(stray.to) + "/" + rest.get();
          if (!warehouse.exists(copy)) {
            warehouse.copy(file, copy);
          }
          files.include(copy);
          copies.put(file, copy);
        }
      }
    }

    @Override
    public boolean concerns(TableMetadata table) {
      return byUuid.containsKey(table.uuid());
    }

    @Override
    public void beforeSwap() {
      if (!strays().equals(strays)) {
        throw Problem.of(
                ErrorCode.LAKE_CONFLICT,
                "A table changed while its files were copied to the catalog's location for it.")
            .withHint("Run `weir maintain`, which goes on with the files that are left.")
            .toException();
      }
    }

    @Override
    public String locate(String location) {
      return copies.getOrDefault(location, location);
    }

    @Override
    public String folder(String location) {
      return folders.getOrDefault(location, location);
    }
  }
}
