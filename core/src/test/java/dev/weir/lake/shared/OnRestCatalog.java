package dev.weir.lake.shared;

import dev.weir.servers.RestCatalogServer;
import java.nio.file.Path;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project on a real REST catalog server, with a gateway before it that tests can disturb. */
abstract class OnRestCatalog {
  static final String COMMIT = "POST /v1/transactions/commit";
  static final TableIdentifier ORDERS = TableIdentifier.of("raw", "orders");
  static final TableIdentifier TOTAL = TableIdentifier.of("main", "total");
  static final TableIdentifier LATEST = TableIdentifier.of("main", "latest");

  @TempDir Path site;
  RestCatalogServer server;
  JdbcCatalog served;
  Machine machine;

  @BeforeEach
  void create() {
    server = new RestCatalogServer(site);
    served = server.contents();
    machine = with("");
  }

  @AfterEach
  void close() {
    served.close();
  }

  Machine with(String more) {
    return new Machine(site, "first").with("catalog: '" + server.url() + "'" + more);
  }

  long servedRows(TableIdentifier table) {
    Snapshot snapshot = served.loadTable(table).currentSnapshot();
    return Long.parseLong(snapshot.summary().get("total-records"));
  }
}
