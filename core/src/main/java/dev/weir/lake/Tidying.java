package dev.weir.lake;

import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.lake.database.Database;
import dev.weir.lake.iceberg.SnapshotWindow;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.tree.TreeFiles;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.iceberg.TableMetadata;

/** The commits of upkeep. No run makes them, and they move no data version. */
public final class Tidying {
  private static final String NO_RUN = "";

  private final Lake lake;
  private final Database database;
  private final Catalog catalog;

  Tidying(Lake lake, Database database, Catalog catalog) {
    this.lake = lake;
    this.database = database;
    this.catalog = catalog;
  }

  /** The tables that Weir has written. Other engines keep their own in order. */
  public static List<LakeTable> ownTables(LakeVersion version) {
    return version.names().stream()
        .filter(version.state().written()::containsKey)
        .flatMap(name -> version.findTable(name).stream())
        .toList();
  }

  /** Begins work that {@link #publish} is to end. */
  public Stage stage() {
    return lake.stage(NO_RUN);
  }

  /** Publishes other files for the same rows. False if one of the tables has moved. */
  public boolean publish(Stage stage) {
    PublishResult result =
        new Publication(database, catalog, stage, stage.changed())
            .run(Set.of(), () -> true, commit -> {});
    return !(result instanceof PublishResult.Conflict);
  }

  /**
   * Takes snapshots out of the tables' newest metadata, in a commit that running builds do not
   * notice. A table that moves meanwhile is left for the next time.
   *
   * @return how many went
   */
  public long removeSnapshots(Function<TableMetadata, Set<Long>> leaving) {
    record Trimmed(String file, int snapshots) {}
    LakeVersion seen = lake.current();
    TreeFiles files = new TreeFiles(catalog.warehouse());
    Map<RelationName, Trimmed> trimmed = new TreeMap<>();
    readableTables(seen)
        .forEach(
            (name, table) -> {
              Set<Long> ids = leaving.apply(table);
              if (!ids.isEmpty()) {
                TableState next = new TableState(table, SnapshotWindow.without(ids, table));
                String file = files.write(next, table.metadataFileLocation());
                trimmed.put(name, new Trimmed(file, ids.size()));
              }
            });
    if (trimmed.isEmpty()) {
      return 0;
    }
    files.sync();
    database.write(
        () -> {
          database.locks().requireIntact();
          CatalogState now = catalog.current();
          Map<RelationName, Pointer> before = seen.state().pointers();
          trimmed
              .keySet()
              .removeIf(name -> !Objects.equals(before.get(name), now.pointers().get(name)));
          long commit = catalog.appendCommit(now, NO_RUN, Instant.now());
          trimmed.forEach((name, next) -> catalog.amend(commit, now, name, next.file()));
        });
    return trimmed.values().stream().mapToLong(Trimmed::snapshots).sum();
  }

  /** How many snapshots {@link #removeSnapshots} would take out. */
  public long countSnapshots(Function<TableMetadata, Set<Long>> leaving) {
    return readableTables(lake.current()).values().stream()
        .mapToLong(table -> leaving.apply(table).size())
        .sum();
  }

  private static Map<RelationName, TableMetadata> readableTables(LakeVersion version) {
    Map<RelationName, TableMetadata> tables = new TreeMap<>();
    for (LakeTable table : ownTables(version)) {
      try {
        tables.put(table.name(), table.metadata().current());
      } catch (WeirException damaged) {
        // The sweep reports it, and leaves its folder alone.
      }
    }
    return tables;
  }
}
