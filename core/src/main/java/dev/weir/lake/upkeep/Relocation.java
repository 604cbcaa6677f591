package dev.weir.lake.upkeep;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.LakeHome;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.Opening;
import dev.weir.lake.database.Database;
import dev.weir.lake.locks.Hold;
import dev.weir.lake.tree.TreeFiles;
import dev.weir.lake.warehouse.Locations;
import dev.weir.lake.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;

/** Makes a moved or copied lake name its files where they now are. It only reads the original. */
public final class Relocation {
  private final Database database;
  private final LakeHome home;
  private final Warehouse warehouse;
  private final LakeHome.Recorded old;
  private final Places places;
  private final DeleteWriter deletes;

  /** Position delete files hold paths too, and only an engine can write them. */
  @FunctionalInterface
  public interface DeleteWriter {
    /**
     * Writes a delete file anew into a table's folder.
     *
     * @param locator where the file itself, and each data file that it names, now is
     */
    DeleteFile relocate(
        DeleteFile file,
        PartitionSpec spec,
        Warehouse warehouse,
        String folder,
        UnaryOperator<String> locator);
  }

  /**
   * What was done.
   *
   * @param copied the files that the new warehouse lacked, and that the old one still had
   * @param outside the folders outside the warehouse whose files are still read where they are
   */
  public record Result(String from, String to, long copied, List<String> outside) {}

  /** The caller holds the lock of upkeep. */
  public Relocation(
      Database database, LakeHome home, LakeHome.Recorded old, Path project, DeleteWriter deletes) {
    this.database = database;
    this.home = home;
    this.warehouse = home.warehouse();
    this.old = old;
    this.places = new Places(old.warehouse(), home.warehouse(), project);
    this.deletes = deletes;
    new WarehouseNote(home.markedBy(database)).requireApartFrom(old);
  }

  /** Empty if there is no lake, or it is where its catalog says. A stopped one can be run again. */
  public static Optional<Result> of(
      LakeSettings settings, DeleteWriter deletes, Cancellation cancellation) {
    LakeHome home = LakeHome.of(settings);
    if (home.catalog().isAbsent()) {
      return Optional.empty();
    }
    try (Warehouse ignored = home.warehouse();
        Database database = Opening.migrated(home);
        Hold lock = Upkeep.await(database.locks(), cancellation)) {
      return home.formerIn(database)
          .map(
              old -> {
                Relocation relocation =
                    new Relocation(database, home, old, settings.directory(), deletes);
                new WarehouseNote(home.markedBy(database)).leave();
                return relocation.run();
              });
    }
  }

  public Result run() {
    List<KeptState> states = database.read(() -> KeptStates.in(database));
    states.stream().map(KeptState::file).filter(Objects::nonNull).forEach(places::learnFrom);
    Needs needs = new Needs(states, new TreeFiles(warehouse, this::wherever));
    requireFound(states);
    long copied = fetch(needs.locations());
    TableFolders folders = new TableFolders(database, home);
    new Repointing(database, warehouse, new Move())
        .run(
            () -> {
              home.record(database);
              folders.claim();
            });
    List<String> outside =
        needs.folders().stream()
            .filter(folder -> !places.folder(folder).equals(places.locate(folder)))
            .sorted()
            .toList();
    return new Result(old.warehouse(), warehouse.root(), copied, outside);
  }

  private void requireFound(List<KeptState> states) {
    TreeFiles files = new TreeFiles(warehouse, this::wherever);
    for (KeptState state : states) {
      String file = state.file();
      if (state.role() == KeptState.Role.PUBLISHED
          && file != null
          && Locations.isWithin(old.warehouse(), Locations.plain(file))
          && !files.exists(file)) {
        throw Problem.of(
                ErrorCode.STORAGE_ERROR, "The lake's file %s is missing.", places.locate(file))
            .withDetails(List.of("It is not at its old place either: " + file))
            .withHint(
                "Bring the whole warehouse along, or name its folder in weir.yml. Nothing has been"
                    + " changed.")
            .toException();
      }
    }
  }

  private String wherever(String location) {
    String located = places.locate(location);
    return warehouse.exists(located) || !warehouse.reaches(location) ? located : location;
  }

  private long fetch(Set<String> locations) {
    TreeFiles copies = new TreeFiles(warehouse);
    long copied = 0;
    for (String location : locations) {
      String located = places.locate(location);
      if (!located.equals(location) && !copies.exists(located) && copies.exists(location)) {
        warehouse.copy(location, located);
        copies.include(located);
        copied++;
      }
    }
    copies.sync();
    return copied;
  }

  private final class Move extends FileMove {
    Move() {
      super(warehouse, deletes);
    }

    @Override
    public boolean concerns(TableMetadata table) {
      return warehouse.reaches(locate(table.location()));
    }

    @Override
    public String locate(String location) {
      return places.locate(location);
    }

    @Override
    public String folder(String location) {
      return places.folder(location);
    }
  }
}
