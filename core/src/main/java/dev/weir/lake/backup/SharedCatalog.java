package dev.weir.lake.backup;

import dev.weir.base.RelationName;
import dev.weir.lake.LakeHome;
import dev.weir.lake.Opening;
import dev.weir.lake.database.CatalogEntry;
import dev.weir.lake.database.Copies;
import dev.weir.lake.database.Database;
import dev.weir.lake.database.Mirror;
import dev.weir.lake.database.SqliteFile;
import dev.weir.lake.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Restores into a catalog that other engines use too. What only they have written stays. */
final class SharedCatalog {
  private SharedCatalog() {}

  /** Puts a restored database in the place of the lake's, in one transaction. */
  static void replace(LakeHome home, Path file) {
    try (Database live = Opening.migrated(home);
        Database restored = new SqliteFile(file).open()) {
      live.mirror().ifPresent(Mirror::takeOver);
      live.write(() -> Copies.replace(live, restored, entries(live, restored, home.warehouse())));
    }
  }

  /** The relations that other engines have made under names of the restored lake's own. */
  static List<RelationName> clashes(Database present, Database restored) {
    Set<RelationName> wanted = writtenByWeir(restored);
    return present.published().stream()
        .map(CatalogEntry::relation)
        .filter(wanted::contains)
        .toList();
  }

  private static List<CatalogEntry> entries(Database live, Database restored, Warehouse warehouse) {
    Set<RelationName> replaced = writtenByWeir(live);
    Set<RelationName> wanted = writtenByWeir(restored);
    replaced.addAll(wanted);
    List<CatalogEntry> entries = new ArrayList<>(live.published());
    entries.removeIf(entry -> replaced.contains(entry.relation()));
    Set<RelationName> staying =
        entries.stream().map(CatalogEntry::relation).collect(Collectors.toSet());
    for (CatalogEntry entry : restored.published()) {
      if (wanted.contains(entry.relation())
          || (!staying.contains(entry.relation()) && warehouse.exists(entry.file()))) {
        entries.add(entry);
      }
    }
    return entries;
  }

  private static Set<RelationName> writtenByWeir(Database database) {
    Set<RelationName> names =
        new HashSet<>(
            database.list(
                """
                SELECT namespace, name FROM weir_changes AS latest
                WHERE line = 0 AND written_in IS NOT NULL AND commit_id =
                  (SELECT max(commit_id) FROM weir_changes
                   WHERE line = 0 AND relation_key = latest.relation_key)
                """,
                row -> new RelationName(row.getString(1), row.getString(2))));
    names.retainAll(
        database.published().stream().map(CatalogEntry::relation).collect(Collectors.toSet()));
    return names;
  }
}
