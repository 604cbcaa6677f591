package dev.weir.lake;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.database.Database;
import dev.weir.lake.database.SqliteFile;
import dev.weir.lake.iceberg.Kind;
import dev.weir.lake.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The tables of another program's Iceberg catalog in a SQLite file, as Iceberg's JDBC catalog and
 * PyIceberg's SQL catalog keep them. It is only ever read.
 *
 * @param views the names of its views, whose SQL may be any engine's
 */
public record ForeignCatalog(
    SortedMap<RelationName, LakeTable> tables, SortedSet<RelationName> views) {
  private record Entry(RelationName name, String metadata, boolean isView) {}

  public static ForeignCatalog read(Path file) {
    ForeignCatalog catalog = new ForeignCatalog(new TreeMap<>(), new TreeSet<>());
    for (Entry entry : entries(file)) {
      if (catalog.tables.containsKey(entry.name())) {
        throw Problem.of(
                ErrorCode.DUPLICATE_NAME, "%s holds more than one table %s.", file, entry.name())
            .withHint("Import from a copy of the file that has only the catalog that you want.")
            .toException();
      }
      if (entry.isView()) {
        catalog.views.add(entry.name());
      } else {
        Content content = Content.stored(Warehouse.in(file), Kind.TABLE, entry.metadata(), null);
        catalog.tables.put(
            entry.name(),
            new LakeTable(entry.name(), entry.metadata(), content, () -> Provenance.NONE));
      }
    }
    return catalog;
  }

  private static List<Entry> entries(Path file) {
    try (Database database = new SqliteFile(file).copyInMemory()) {
      List<String> columns = database.columns("iceberg_tables");
      if (columns.isEmpty()) {
        throw Problem.of(
                ErrorCode.CATALOG_ERROR, "%s is a SQLite file, but no Iceberg catalog.", file)
            .toException();
      }
      // The first version of the catalog's schema had no views, and no column to tell them by.
      String isView = columns.contains("iceberg_type") ? "iceberg_type = 'VIEW'" : "0";
      return database.list(
          "SELECT table_namespace, table_name, metadata_location, %s FROM iceberg_tables WHERE metadata_location IS NOT NULL"
              .formatted(isView),
          row ->
              new Entry(
                  new RelationName(row.getString(1), row.getString(2)),
                  row.getString(3),
                  row.getBoolean(4)));
    }
  }
}
