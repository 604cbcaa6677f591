package dev.weir.connectors.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Json;
import dev.weir.cases.RemoteProject;
import dev.weir.lake.TestCatalog;
import dev.weir.load.Served;
import dev.weir.servers.RestCatalogServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.inmemory.InMemoryOutputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A local lake with a past moves to a shared catalog and S3, and from there back to a laptop. */
class SharingTest {
  @RegisterExtension
  private static final Served<SeaweedServer> STORE = new Served<>(SeaweedServer::new);

  private static final String ROOT = "s3://landing/";
  private static final String ORDERS = "select id, state from raw.orders order by id";

  /** How the REST server reaches the store. */
  private static final class ServerFiles implements FileIO {
    private static final long serialVersionUID = 1L;

    @Override
    public InputFile newInputFile(String location) {
      String key = location.substring(ROOT.length());
      return new InMemoryInputFile(location, STORE.get().objects(key).values().iterator().next());
    }

    @Override
    public OutputFile newOutputFile(String location) {
      return new InMemoryOutputFile(location) {
        @Override
        public PositionOutputStream createOrOverwrite() {
          return new Upload(location.substring(ROOT.length()));
        }
      };
    }

    @Override
    public void deleteFile(String location) {
      throw new UnsupportedOperationException("Weir alone deletes the lake's files");
    }
  }

  private static final class Upload extends PositionOutputStream {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final String key;

    Upload(String key) {
      this.key = key;
    }

    @Override
    public long getPos() {
      return bytes.size();
    }

    @Override
    public void write(int value) {
      bytes.write(value);
    }

    @Override
    public void close() {
      STORE.get().put(key, bytes.toByteArray());
    }
  }

  @Test
  void aLakeMovesWithItsHistory(@TempDir Path folder) throws IOException {
    RemoteProject project = new RemoteProject(folder.resolve("project"));
    project
        .write("dbt_project.yml", "name: demo")
        .write("models/open.sql", "from {{ source('raw', 'orders') }} where state = 'new'")
        .write(
            "loads/orders.yml",
            """
            loads:
              - {name: raw.orders, from: {files: landing/*.csv}, mode: upsert, key: [id], guards: off}
            """);
    deliver(project, "a", "1,new\n2,new\n3,new");
    project.weir(0, "tag", "create", "first");
    deliver(project, "b", "2,paid");
    project.weir(0, "branch", "create", "side");
    project.weir(0, "backup", folder.resolve("local.tar").toString());

    RestCatalogServer rest = new RestCatalogServer(folder, new ServerFiles(), ROOT + "two");
    String postgres = "catalog: '%s'".formatted(TestCatalog.POSTGRESQL.create());
    String behind =
        "catalog: '%s', state: '%s'".formatted(rest.url(), TestCatalog.POSTGRESQL.create());
    restore(project, postgres, "one", folder.resolve("local.tar"));
    assertThat(project.sql(ORDERS)).containsExactly("1,new", "2,paid", "3,new");
    deliver(project, "c", "3,paid");
    project.weir(0, "backup", folder.resolve("postgres.tar").toString());

    restore(project, behind, "two", folder.resolve("postgres.tar"));
    deliver(project, "d", "4,new");
    try (JdbcCatalog served = rest.contents()) {
      Table orders = served.loadTable(TableIdentifier.of("raw", "orders"));
      assertThat(orders.location()).startsWith(ROOT + "two/");
      assertThat(orders.snapshots()).hasSize(4);
      assertThat(orders.snapshot("first").summary()).containsEntry("total-records", "3");
      assertThat(served.viewExists(TableIdentifier.of("main", "open"))).isTrue();
    }
    project.weir(0, "backup", folder.resolve("rest.tar").toString());

    project
        .write("weir.yml", "")
        .weir(0, "restore", folder.resolve("rest.tar").toString(), "--yes");
    project.weir(0, "build");
    assertThat(project.sql(ORDERS)).containsExactly("1,new", "2,paid", "3,paid", "4,new");
    assertThat(project.weir(0, "sql", "select count(*) from open", "--at", "first")).contains("3");
    assertThat(project.weir(0, "sql", "select count(*) from open", "--branch", "side"))
        .contains("2");
    assertThat(Json.tree(project.weir(0, "runs", "--json"))).hasSize(5);
  }

  @Test
  void storeWithoutTheLakesNoteGetsNoCommit(@TempDir Path folder) throws IOException, SQLException {
    RemoteProject project = new RemoteProject(folder);
    String catalog = TestCatalog.POSTGRESQL.create();
    project
        .write("dbt_project.yml", "name: demo")
        .write("models/one.sql", "select 1 as id")
        .write(
            "weir.yml",
            "lake: {catalog: '%s', warehouse: '%s', storage: %s}"
                .formatted(catalog, ROOT + "noted", STORE.get().storage()));
    project.weir(0, "build");
    // To a lake with another mark, this store is one that has never held it.
    try (Connection connection = DriverManager.getConnection(catalog);
        Statement statement = connection.createStatement()) {
      statement.execute("UPDATE weir_upkeep SET mark = 'another'");
    }
    project.write("models/one.sql", "select 2 as id");
    assertThat(project.weir(1, "build")).contains("is not the warehouse of this shared lake");
    assertThat(project.sql("from one")).containsExactly("1");
  }

  private static void restore(RemoteProject project, String catalog, String prefix, Path backup)
      throws IOException {
    project.write(
        "weir.yml",
        "lake: {%s, warehouse: '%s', storage: %s}"
            .formatted(catalog, ROOT + prefix, STORE.get().storage()));
    project.weir(0, "restore", backup.toString());
  }

  private static void deliver(RemoteProject project, String name, String rows) throws IOException {
    String file = "landing/" + name + ".csv";
    project.write(file, "id,state\n" + rows + "\n");
    Files.setLastModifiedTime(
        project.folder().resolve(file), FileTime.from(Instant.now().minusSeconds(2)));
    project.weir(0, "build");
    assertThat(
            Json.tree(project.weir(0, "runs", "last", "--json"))
                .findValue("ledger")
                .get("read")
                .asLong())
        .isEqualTo(rows.lines().count());
  }
}
