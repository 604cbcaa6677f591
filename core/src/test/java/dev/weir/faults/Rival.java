package dev.weir.faults;

import dev.weir.lake.Lakes;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** What goes on while a build stands still at one of its steps. */
enum Rival {
  SECOND_BUILD,
  UPKEEP,
  /** Iceberg's own catalog deletes the oldest file of a table that the build appends to. */
  OUTSIDE_WRITER;

  void act(Shop shop) {
    switch (this) {
      case SECOND_BUILD -> shop.expect(0, "build");
      case UPKEEP -> shop.expect(0, "maintain", "--keep", "0s");
      case OUTSIDE_WRITER -> {
        try (JdbcCatalog catalog = Lakes.iceberg(shop.folder())) {
          Table orders = catalog.loadTable(TableIdentifier.of("raw", "orders"));
          DataFile oldest =
              orders.snapshot(Scenario.TAG).addedDataFiles(orders.io()).iterator().next();
          orders.newDelete().deleteFile(oldest).commit();
        }
      }
    }
  }
}
