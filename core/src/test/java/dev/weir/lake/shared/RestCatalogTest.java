package dev.weir.lake.shared;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Json;
import dev.weir.servers.RestCatalogServer;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.Endpoint;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is particular to a REST catalog. A gateway before the real server disturbs it. */
class RestCatalogTest {
  private static final String COMMIT = "POST /v1/transactions/commit";
  private static final TableIdentifier ORDERS = TableIdentifier.of("raw", "orders");
  private static final TableIdentifier TOTAL = TableIdentifier.of("main", "total");
  private static final TableIdentifier LATEST = TableIdentifier.of("main", "latest");

  @TempDir Path site;
  private RestCatalogServer server;
  private JdbcCatalog served;
  private Machine machine;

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

  @Test
  void aRunsTablesGoInOneCommitAndItsViewsAfterIt() {
    List<String> writes = new CopyOnWriteArrayList<>();
    machine.deliver(1).weir(0, "build");
    server.behind(
        exchange -> {
          if (!exchange.line().startsWith("GET")) {
            writes.add(exchange.line());
          }
          exchange.pass();
        });
    machine.write("models/latest.sql", "{{ config(materialized='view') }} select 'größte' as id");
    machine.deliver(2).weir(0, "build");

    assertThat(writes).containsExactly(COMMIT, "POST /v1/namespaces/main/views/latest");
    assertThat(servedRows(ORDERS)).isEqualTo(2);
    assertThat(served.loadView(LATEST).sqlFor("duckdb").sql()).contains("größte");
    writes.clear();
    assertThat(machine.orders()).containsExactly("1", "2");
    machine.weir(0, "backup", "copy");
    assertThat(writes).isEmpty();
  }

  @Test
  void aCommitThatLandsBehindAnErrorIsFoundOut() {
    server.behind(
        exchange -> {
          if (exchange.line().equals(COMMIT)) {
            exchange.passUnheard();
            exchange.answer(504, "<html>Gateway Timeout</html>");
          } else {
            exchange.pass();
          }
        });
    machine.deliver(1).weir(0, "build");
    machine.deliver(2).weir(0, "build");
    assertThat(machine.orders()).containsExactly("1", "2");
    assertThat(servedRows(ORDERS)).isEqualTo(2);
  }

  @Test
  void aRunThatEndsBetweenTheCatalogsCommitAndItsOwnLoadsNothingTwice() {
    machine.deliver(1).weir(0, "build");
    AtomicBoolean gone = new AtomicBoolean();
    server.behind(
        exchange -> {
          if (gone.get()) {
            exchange.answer(401, "expired");
            return;
          }
          gone.set(exchange.line().equals(COMMIT));
          exchange.pass();
        });
    assertThat(machine.deliver(2).weir(1, "build")).contains("is unknown", "loads nothing twice");
    server.behind(RestCatalogServer.Exchange::pass);

    assertThat(servedRows(ORDERS)).isEqualTo(2);
    assertThat(machine.sql("select count(*), max(orders) from raw.orders, total"))
        .containsExactly("1,1");
    machine.weir(0, "maintain", "--keep", "0s");
    machine.deliver(3).weir(0, "build");
    assertThat(machine.orders()).containsExactly("1", "2", "3");
    assertThat(servedRows(ORDERS)).isEqualTo(3);
  }

  @Test
  void aCommitThatNeverArrivedIsSentAgain() {
    AtomicInteger sent = new AtomicInteger();
    server.behind(
        exchange -> {
          if (exchange.line().equals(COMMIT) && sent.incrementAndGet() == 1) {
            exchange.answer(502, "");
          } else {
            exchange.pass();
          }
        });
    machine.deliver(1).weir(0, "build");
    assertThat(sent).hasValue(2);
    assertThat(servedRows(ORDERS)).isEqualTo(1);
  }

  @Test
  void anotherEnginesCommitInTheLastMomentIsAConflictAndIsKept() {
    machine.deliver(1).weir(0, "build");
    AtomicBoolean first = new AtomicBoolean(true);
    server.behind(
        exchange -> {
          if (exchange.line().equals(COMMIT) && first.getAndSet(false)) {
            empty(ORDERS);
          }
          exchange.pass();
        });
    machine.deliver(2).weir(0, "build");
    assertThat(machine.orders()).containsExactly("2");
    assertThat(machine.sql("from total")).containsExactly("1");
  }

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

    server.behind(configured("/tables/rename", "{}"));
    assertThat(machine.weir(2, "build")).contains("POST /v1/{prefix}/tables/rename");
  }

  @Test
  void aRefusedCommitLeavesNoNewTableBehind() {
    server.behind(
        exchange -> {
          if (exchange.line().equals(COMMIT)) {
            exchange.answer(405, "");
          } else {
            exchange.pass();
          }
        });
    assertThat(machine.deliver(1).weir(1, "build"))
        .contains("cannot commit several tables at once");
    assertThat(served.tableExists(ORDERS)).isFalse();
  }

  @Test
  void whereOnlySomeTablesLandEachKeepsTheLoadStateOfItsRows() {
    with(", rest: {atomic: false}").deliver(1).weir(0, "build");
    server.behind(
        exchange -> {
          if (exchange.line().equals("POST /v1/namespaces/raw/tables/orders")) {
            served.loadTable(ORDERS).updateSchema().updateColumnDoc("id", "theirs").commit();
          }
          exchange.pass();
        });
    assertThat(machine.deliver(2).weir(1, "build")).contains("only in part. It refused raw.orders");
    server.behind(RestCatalogServer.Exchange::pass);
    assertThat(machine.orders()).containsExactly("1");

    machine.weir(0, "build");
    assertThat(machine.orders()).containsExactly("1", "2");
    assertThat(servedRows(ORDERS)).isEqualTo(2);
  }

  @Test
  void aRefusedViewHoldsUpTheCommitUntilViewsAreKeptOut() {
    server.behind(
        exchange -> {
          if (exchange.line().equals("POST /v1/namespaces/main/views")) {
            exchange.answer(400, "unknown dialect");
          } else {
            exchange.pass();
          }
        });
    assertThat(machine.deliver(1).weir(1, "build")).contains("unknown dialect", "views: false");
    with(", rest: {views: false}").weir(0, "build");
    assertThat(machine.orders()).containsExactly("1");
    assertThat(machine.sql("from latest")).containsExactly("1");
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

  private Machine with(String more) {
    return new Machine(site, "first").with("catalog: '" + server.url() + "'" + more);
  }

  private long servedRows(TableIdentifier table) {
    Snapshot snapshot = served.loadTable(table).currentSnapshot();
    return Long.parseLong(snapshot.summary().get("total-records"));
  }

  private void empty(TableIdentifier name) {
    Table table = served.loadTable(name);
    table.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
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
