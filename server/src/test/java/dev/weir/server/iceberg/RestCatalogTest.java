package dev.weir.server.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.cli.Shell;
import dev.weir.server.Client;
import dev.weir.server.Clinic;
import dev.weir.server.Served;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.rest.RESTCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Clinic.class)
class RestCatalogTest {
  private static final String VISITS = "/iceberg/v1/namespaces/raw/tables/visits";
  private static final TableIdentifier PEOPLE = TableIdentifier.of("raw", "people");

  private final Served served;

  RestCatalogTest(Served served) {
    this.served = served;
  }

  @Test
  void pyIcebergReadsThroughOneAddress() throws Exception {
    String script =
        """
        "$PYTHON" - <<'END'
        import os
        from pyiceberg.catalog import load_catalog
        lake = load_catalog("lake", uri=os.environ["URL"], token=os.environ["TOKEN"])
        print(lake.list_tables("raw")[0], lake.list_views("main")[1])
        print(sorted(lake.load_table("raw.people").scan().to_arrow()["id"].to_pylist()))
        print(lake.load_table(("main_a", "b", "odd name+1")).scan().to_arrow().to_pylist())
        print(lake.table_exists("raw.visits"), lake.table_exists("raw.nothing"))
        END""";
    Map<String, String> variables =
        Map.of(
            "PYTHON",
            "../.tools/pyiceberg/bin/python",
            "URL",
            served.url() + "/iceberg",
            "TOKEN",
            Served.TOKEN);
    assertThat(Shell.run(script, Path.of("."), variables).lines())
        .containsExactly(
            "('raw', 'people') ('main', 'contacts')", "[1, 2, 3, 4]", "[{'one': 1}]", "True False");
  }

  /** Spark and Trino attach with this client. */
  @Test
  void icebergsOwnClientListsPagesAndLoads() throws IOException {
    try (RESTCatalog catalog = attach(Served.TOKEN)) {
      assertThat(catalog.listNamespaces())
          .map(Namespace::toString)
          .containsExactly("main", "main_a", "main_dbt_test__audit", "raw");
      assertThat(catalog.listNamespaces(Namespace.of("main_a")))
          .containsExactly(Namespace.of("main_a", "b"));
      assertThat(catalog.listTables(Namespace.of("raw")))
          .map(TableIdentifier::name)
          .contains("people", "staff", "visits")
          .doesNotHaveDuplicates();
      assertThat(catalog.loadNamespaceMetadata(Namespace.of("raw"))).isEmpty();
      assertThat(catalog.namespaceExists(Namespace.of("nowhere"))).isFalse();
      assertThat(catalog.tableExists(TableIdentifier.of("main_a", "b", "odd name+1"))).isTrue();
      assertThat(catalog.tableExists(TableIdentifier.of("main", "contacts"))).isFalse();
      assertThat(catalog.viewExists(TableIdentifier.of("main", "contacts"))).isTrue();
      assertThat(catalog.loadView(TableIdentifier.of("main", "contacts")).sqlFor("duckdb").sql())
          .contains("upper(email)");
      Table people = catalog.loadTable(PEOPLE);
      assertThat(people.snapshots()).hasSizeGreaterThan(1);
      assertThatThrownBy(() -> catalog.loadTable(TableIdentifier.of("raw", "nothing")))
          .isInstanceOf(NoSuchTableException.class);
      assertThatThrownBy(() -> catalog.listTables(Namespace.of("nowhere")))
          .isInstanceOf(NoSuchNamespaceException.class);
      assertThatThrownBy(() -> catalog.dropTable(PEOPLE))
          .isInstanceOf(UnsupportedOperationException.class);
    }
    assertThatThrownBy(() -> attach("wrong")).isInstanceOf(NotAuthorizedException.class);
  }

  @Test
  void aViewerLoadsNoTableWithPersonalColumns() throws IOException {
    try (RESTCatalog catalog = attach(Served.VIEWER_TOKEN)) {
      assertThat(catalog.loadTable(TableIdentifier.of("raw", "visits")).currentSnapshot())
          .isNotNull();
      for (String name :
          List.of("raw.people", "RAW.People", "raw.people__quarantine", "main.lists")) {
        assertThatThrownBy(() -> catalog.loadTable(TableIdentifier.parse(name)))
            .isInstanceOf(ForbiddenException.class)
            .hasMessageContaining("personal columns");
      }
      assertThatThrownBy(() -> catalog.loadView(TableIdentifier.of("main", "contacts")))
          .isInstanceOf(ForbiddenException.class)
          .hasMessageContaining("may quote personal data");
    }
  }

  @Test
  void noCredentialIsHandedOutAndNothingIsChanged() {
    Client client = served.operator().with("X-Iceberg-Access-Delegation", "vended-credentials");
    Client.Reply loaded = client.get(VISITS + "?snapshots=refs");
    assertThat(loaded.json().fieldNames())
        .toIterable()
        .containsExactly("metadata-location", "metadata");
    assertThat(
            client
                .with("If-None-Match", loaded.header("ETag"))
                .get(VISITS + "?snapshots=refs")
                .status())
        .isEqualTo(304);
    assertThat(client.get(VISITS + "/credentials").status()).isEqualTo(404);
    assertThat(client.post(VISITS + "/metrics", Map.of()).status()).isEqualTo(204);
    assertThat(client.post(VISITS, Map.of()).body())
        .contains("\"type\":\"ForbiddenException\"", "\"code\":403");
    assertThat(client.send("DELETE", VISITS, "").status()).isEqualTo(403);
    assertThat(client.get("/iceberg/v1/namespaces?pageToken=?").status()).isEqualTo(400);
    assertThat(client.get("/iceberg/v1/namespaces?pageSize=1").json().get("namespaces")).hasSize(4);
  }

  private RESTCatalog attach(String token) {
    RESTCatalog catalog = new RESTCatalog();
    catalog.initialize(
        "lake",
        Map.of(
            "uri",
            served.url() + "/iceberg",
            "token",
            token,
            "rest-page-size",
            "2",
            "io-impl",
            "org.apache.iceberg.inmemory.InMemoryFileIO"));
    return catalog;
  }
}
