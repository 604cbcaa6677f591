package dev.weir.lake.shared;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Json;
import dev.weir.cli.Main;
import dev.weir.lake.TestCatalog;
import dev.weir.servers.RestCatalogServer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.Test;

/** Commits to a REST catalog that fail, conflict, land in part or lose their answer. */
class RestCommitTest extends OnRestCatalog {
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
  void anotherMachineFinishesTheCommitOfARunThatWasKilledInIt() throws IOException {
    String lake =
        "catalog: '%s', state: '%s'".formatted(server.url(), TestCatalog.POSTGRESQL.create());
    Machine other = new Machine(site, "second").with(lake);
    CompletableFuture<Process> doomed = new CompletableFuture<>();
    server.behind(
        exchange -> {
          exchange.pass();
          if (exchange.line().equals(COMMIT)) {
            doomed.join().destroyForcibly().onExit().join();
          }
        });
    doomed.complete(
        Machine.process(Main.class, List.of("build"))
            .directory(machine.with(lake).deliver(1).folder().toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start());
    doomed.join().onExit().join();
    server.behind(RestCatalogServer.Exchange::pass);
    assertThat(servedRows(ORDERS)).isEqualTo(1);
    assertThat(served.viewExists(LATEST)).isFalse();

    other.deliver(2).weir(0, "build");
    assertThat(other.orders()).containsExactly("1", "2");
    assertThat(served.viewExists(LATEST)).isTrue();
    assertThat(Json.tree(other.weir(0, "runs", "--json")).valueStream())
        .extracting(run -> run.get("status").asText())
        .containsExactly("published", "published");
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

  private void empty(TableIdentifier name) {
    Table table = served.loadTable(name);
    table.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
  }
}
