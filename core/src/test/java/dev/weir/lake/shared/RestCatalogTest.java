package dev.weir.lake.shared;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Json;
import dev.weir.servers.RestCatalogServer;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.Endpoint;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

/** Signing in to a REST catalog, what it offers, and whose it is. */
class RestCatalogTest extends OnRestCatalog {
  @Test
  void aCatalogWithoutTheCommitOfSeveralTablesIsRefusedUnlessTheUserAcceptsThat() {
    server.behind(configured("/transactions|/views", "{}"));
    assertThat(machine.deliver(1).weir(2, "build"))
        .contains("cannot commit several tables at once", "atomic: false");
    assertThat(machine.weir(1, "debug")).contains("cannot commit several tables at once");

    with(", rest: {atomic: false}").weir(0, "build");
    assertThat(machine.weir(0, "debug")).contains("a commit for each table", "without views");
    assertThat(machine.sql("from latest")).containsExactly("1");
    assertThat(served.viewExists(LATEST)).isFalse();

    server.behind(configured("DELETE.*/tables", "{}"));
    assertThat(machine.weir(2, "build"))
        .contains("DELETE /v1/{prefix}/namespaces/{namespace}/tables");
  }

  @Test
  void aSecondStateMayNotLoadIntoTheFirstOnesTables() {
    machine.deliver(1).weir(0, "build");
    Machine other = new Machine(site, "second").with("catalog: '" + server.url() + "'");
    assertThat(other.orders()).containsExactly("1");
    assertThat(other.weir(1, "build"))
        .contains("whose state this lake does not have", "lake.state");
    assertThat(servedRows(ORDERS)).isEqualTo(1);

    machine.weir(0, "backup", site.resolve("copy").toString());
    assertThat(machine.folder().resolve("lake/state.db").toFile().delete()).isTrue();
    assertThat(machine.weir(2, "restore", "../copy")).contains("belongs to the catalog");
    machine.deleteNotes();
    assertThat(machine.weir(2, "restore", "../copy")).contains("already has", "--yes");
    machine.weir(0, "restore", "../copy", "--yes");
    machine.deliver(2).weir(0, "build");
    assertThat(servedRows(ORDERS)).isEqualTo(2);
  }

  @Test
  void aSampleIsRefusedThoughTheStateAndTheWarehouseAreLocal() {
    assertThat(machine.deliver(1).weir(2, "build", "--sample", "1%")).contains("is a shared one");
  }

  @Test
  void anotherCatalogIsNotTakenForThisOneEmptied() {
    machine.deliver(1).weir(0, "build");
    machine.with("catalog: '" + new RestCatalogServer(site.resolve("other")).url() + "'");
    assertThat(machine.weir(2, "build")).contains("has none of the namespaces");
    with("").weir(0, "build");
    assertThat(machine.orders()).containsExactly("1");
  }

  @Test
  void credentialsHeadersThePrefixAndPagesAreHeeded() {
    Schema ids = new Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));
    for (String name : List.of("a.one", "a.two", "b.three")) {
      served.createTable(TableIdentifier.parse(name), ids);
    }
    RestCatalogServer.Gateway inner =
        configured("none", "{\"prefix\": \"acme\", \"rest-page-size\": \"1\"}");
    server.behind(
        exchange -> {
          String bearer = String.valueOf(exchange.request().getHeader("Authorization"));
          boolean isSignedIn =
              bearer.startsWith("Bearer client-credentials-token")
                  && "seven".equals(exchange.request().getHeader("X-Realm"));
          if (!isSignedIn && !exchange.line().endsWith("/oauth/tokens")) {
            exchange.answer(401, "cannot accept " + bearer);
          } else if (exchange.line().matches(".*/v1/(acme/.*|config|oauth/tokens)")) {
            inner.handle(exchange.without("/acme"));
          } else {
            exchange.answer(404, "");
          }
        });

    assertThat(with(", rest: {token: open-sesame}").weir(2, "sql", "from a.two", "--debug"))
        .contains("HTTP 401", "lake.rest.token")
        .doesNotContain("open-sesame");
    with(", rest: {credential: 'weir:open-sesame', headers: {X-Realm: seven}}");
    assertThat(machine.sql("select count(*) from a.two, b.three")).containsExactly("0");
    machine.deliver(1).weir(0, "build");
    assertThat(served.listTables(Namespace.of("main"))).containsExactly(TOTAL);
  }

  @Test
  void aTokenIsRenewedWithTheCredentialAndADropKeepsTheFiles() {
    List<String> grants = new CopyOnWriteArrayList<>();
    CompletableFuture<Boolean> renewed = new CompletableFuture<>();
    List<String> purges = new CopyOnWriteArrayList<>();
    server.behind(
        exchange -> {
          if (exchange.line().endsWith("/oauth/tokens")) {
            grants.add(exchange.request().getParameter("grant_type"));
            boolean isRenewal = grants.size() > 1;
            exchange.answer(
                200,
                "{\"access_token\": \"opaque\", \"token_type\": \"Bearer\", \"expires_in\": %d}"
                    .formatted(isRenewal ? 3600 : 0));
            if (isRenewal) {
              renewed.complete(true);
            }
            return;
          }
          if (exchange.line().startsWith("DELETE ")) {
            purges.add(String.valueOf(exchange.request().getQueryString()));
          } else if (exchange.line().equals(COMMIT)) {
            renewed.orTimeout(1, TimeUnit.MINUTES).join();
          }
          exchange.pass();
        });
    with(", rest: {credential: 'weir:open-sesame'}").deliver(1).weir(0, "build");
    machine
        .write("models/total.sql", "{{ config(materialized='view') }} select 'né' as \"größe €\"")
        .weir(0, "run", "-s", "total", "--no-checks");

    assertThat(grants).hasSizeGreaterThan(2).containsOnly("client_credentials");
    assertThat(purges).containsExactly("purgeRequested=false");
    assertThat(served.loadView(TOTAL).schema().findField("größe €")).isNotNull();
  }

  @Test
  void anotherEnginesTableOnStorageOutOfReachSpoilsNothing() {
    Schema ids = new Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));
    served.createTable(TableIdentifier.of("theirs", "far"), ids);
    String far =
        """
        {"metadata-location": "gs://theirs/far/metadata/1.metadata.json", "metadata": {"table-uuid": "far"}}""";
    server.behind(
        exchange -> {
          if (exchange.line().equals("GET /v1/namespaces/theirs/tables/far")) {
            exchange.answer(200, far);
          } else {
            exchange.pass();
          }
        });
    machine.deliver(1).weir(0, "build");
    for (String command : List.of("tag create one", "maintain", "backup copy", "debug")) {
      machine.weir(0, command.split(" "));
    }
    assertThat(machine.orders()).containsExactly("1");
    machine
        .write(
            "macros/schema.sql",
            "{% macro generate_schema_name(own, node) %}{{ own or 'main' }}{% endmacro %}")
        .write("models/far.sql", "{{ config(schema='theirs') }} select 1 as id");
    assertThat(machine.weir(1, "build")).contains("already has theirs.far, on other storage");
  }

  @Test
  void settingsThatCannotWorkAreRefused() {
    Map.of(
            "catalog: '" + server.url().replace("//", "//me:open-sesame@") + "'",
            "no login",
            "catalog: '" + server.url() + "', state: 'mysql://me:open-sesame@db'",
            "SQLite or PostgreSQL",
            "catalog: '" + server.url() + "', rest: {tokn: open-sesame}",
            "Did you mean 'token'",
            "rest: {token: open-sesame}",
            "'rest' is for a REST catalog")
        .forEach(
            (keys, words) ->
                assertThat(machine.with(keys).weir(2, "runs"))
                    .contains(words)
                    .doesNotContain("open-sesame"));
  }

  /** Gives a configuration with some overrides, and without the endpoints that match a pattern. */
  private static RestCatalogServer.Gateway configured(String lacking, String overrides) {
    List<String> endpoints =
        Stream.of(Endpoint.class.getFields())
            .map(RestCatalogTest::endpoint)
            .filter(Pattern.compile(lacking).asPredicate().negate())
            .toList();
    String body =
        "{\"defaults\": {}, \"overrides\": %s, \"endpoints\": %s}"
            .formatted(overrides, Json.write(endpoints));
    return exchange -> {
      if (exchange.line().endsWith("/v1/config")) {
        exchange.answer(200, body);
      } else {
        exchange.pass();
      }
    };
  }

  private static String endpoint(Field field) {
    try {
      return field.get(null).toString();
    } catch (IllegalAccessException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
