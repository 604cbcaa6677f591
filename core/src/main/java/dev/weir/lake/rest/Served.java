package dev.weir.lake.rest;

import dev.weir.lake.database.CatalogEntry;
import dev.weir.lake.database.Database;
import dev.weir.lake.iceberg.Kind;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a name stood for when the lake and the catalog last agreed. The server writes metadata files
 * of its own, so one state of a table has two.
 *
 * @param file the lake's
 * @param served the server's; null for a view that it was not given, and {@link #MOVED} if another
 *     engine wrote before Weir had seen it
 * @param stamp that of this lake's last commit to it
 */
record Served(
    Name name,
    Kind kind,
    String file,
    @Nullable String served,
    String uuid,
    @Nullable String stamp) {
  static final String MOVED = "";

  static SortedMap<Name, Served> all(Database database) {
    SortedMap<Name, Served> rows = new TreeMap<>();
    database
        .list(
            "SELECT namespace, name, kind, file, served, uuid, stamp FROM weir_served",
            row ->
                new Served(
                    new Name(row.getString(1), row.getString(2)),
                    Kind.valueOf(row.getString(3)),
                    row.getString(4),
                    row.getString(5),
                    row.getString(6),
                    row.getString(7)))
        .forEach(row -> rows.put(row.name, row));
    return rows;
  }

  /** Whether the catalog has under a name what a row, or the lack of one, says. */
  static boolean agrees(@Nullable Served row, Optional<Head> head) {
    if (row == null || head.isEmpty()) {
      return head.isEmpty() && (row == null || row.served == null);
    }
    // Some servers number a table's files from the start when its name is used again.
    return head.get().file().equals(row.served) && head.get().uuid().equals(row.uuid);
  }

  static void delete(Database database, Name name) {
    database.execute(
        "DELETE FROM weir_served WHERE namespace = ? AND name = ?", name.namespace(), name.name());
  }

  void store(Database database) {
    delete(database, name);
    database.execute(
        "INSERT INTO weir_served VALUES (?, ?, ?, ?, ?, ?, ?)",
        name.namespace(),
        name.name(),
        kind.name(),
        file,
        served,
        uuid,
        stamp);
  }

  CatalogEntry entry() {
    return name.entry(kind, file);
  }
}
