package dev.weir.lake.shared;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.RelationName;
import dev.weir.lake.Compression;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.Lakes;
import dev.weir.lake.Stage;
import dev.weir.servers.CatalogRules.Rule;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.Test;

/** Catalogs that decide a table's UUID and location, or hold less than Iceberg's own server. */
class RestPlacesTest extends OnRestCatalog {
  @Test
  void aTableThatReturnsTakesItsFilesToItsNewLocationAndStaysTheSameTable() {
    machine.write(
        "loads/orders.yml",
        "loads: [{name: raw.orders, from: {files: '%s/*.csv'}, mode: upsert, key: [id], guards: off}]"
            .formatted(site.resolve("landing")));
    machine.deliver(1, "id,state\n1,new\n2,new").weir(0, "build");
    machine.weir(0, "tag", "create", "first");
    machine.deliver(2, "id,state\n2,paid").weir(0, "build");
    Table before = served.loadTable(ORDERS);
    machine.write(
        "macros/go.sql",
        "{% macro go() %}{% do run_query('drop table raw.orders') %}{% endmacro %}");
    machine.weir(0, "run-operation", "go", "--no-checks");
    // The commits are the creation, the rows, the stand-ins, and the snapshots' return.
    AtomicInteger commits = new AtomicInteger();
    server.behind(
        exchange -> {
          if (exchange.line().equals("POST /v1/namespaces/raw/tables/orders")
              && commits.incrementAndGet() == 4) {
            exchange.answer(403, "not now");
          } else {
            exchange.pass();
          }
        });
    assertThat(machine.weir(0, "rollback", "last")).contains("upkeep did not finish", "not now");
    Table between = served.loadTable(ORDERS);
    assertThat(filesOf(between))
        .isNotEmpty()
        .allMatch(file -> file.startsWith(between.location() + "/"));
    machine.weir(0, "build");

    Table after = served.loadTable(ORDERS);
    assertThat(after.uuid()).isNotEqualTo(before.uuid());
    assertThat(after.currentSnapshot().snapshotId())
        .isEqualTo(before.currentSnapshot().snapshotId());
    assertThat(after.location()).isNotEqualTo(before.location());
    assertThat(filesOf(after)).allMatch(file -> file.startsWith(after.location() + "/"));
    assertThat(after.snapshot("first").summary()).containsEntry("total-records", "2");
    machine.weir(0, "maintain", "--keep", "0s");
    assertThat(Path.of(before.location())).doesNotExist();
    assertThat(machine.sql("select state from raw.orders order by id"))
        .containsExactly("new", "paid");

    served.loadTable(ORDERS).newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
    machine.deliver(3, "id,state\n3,new").weir(0, "build");
    assertThat(machine.orders()).containsExactly("3");
  }

  @Test
  void aFolderThatTheCatalogChoosesIsWrittenToAtOnceAndMayHoldAnotherTablesFiles() {
    server.enforce(Rule.OWN_FOLDERS);
    machine.deliver(1).weir(0, "branch", "create", "side");
    machine.weir(0, "build", "--branch", "side");
    assertThat(served.tableExists(ORDERS)).isFalse();
    Path folder = site.resolve("lake/warehouse/raw/orders");
    assertThat(parquet(folder)).hasSize(1);

    try (Lake lake = Lake.openForWriting(settings())) {
      Stage stage = lake.stage("discarded");
      Lakes.replace(stage, new RelationName("raw", "orders"), "a");
      assertThat(parquet(folder)).hasSize(2);
      stage.discard();
    }
    assertThat(parquet(folder)).hasSize(1);

    machine.weir(0, "build");
    assertThat(served.loadTable(ORDERS).location()).isEqualTo(folder.toString());
    assertThat(served.viewExists(LATEST)).isTrue();
    machine.weir(0, "maintain", "--keep", "0s");
    assertThat(parquet(folder)).hasSize(2);
    machine.weir(0, "branch", "drop", "side");
    machine.weir(0, "maintain", "--keep", "0s");
    assertThat(parquet(site)).hasSize(2);
    assertThat(machine.orders()).containsExactly("1");
  }

  @Test
  void aCatalogThatPutsTablesOutsideTheWarehouseIsRefusedBeforeAnythingIsWritten() {
    server.enforce(Rule.OWN_FOLDERS);
    machine.write("weir.yml", "lake: {catalog: '%s', warehouse: mine}".formatted(server.url()));
    assertThat(machine.deliver(1).weir(1, "build"))
        .contains(
            "puts raw.orders at " + site.resolve("lake/warehouse/raw/orders"), "lake.warehouse");
    assertThat(parquet(site)).isEmpty();

    String config =
        "{\"defaults\": {\"default-base-location\": \"s3://acme/lake\"}, \"overrides\": {}}";
    server.behind(
        exchange -> {
          if (exchange.line().endsWith("/config")) {
            exchange.answer(200, config);
          } else {
            exchange.pass();
          }
        });
    assertThat(machine.weir(1, "debug")).contains("puts its tables at s3://acme/lake");
  }

  @Test
  void aCatalogWithNoStagingOrRenamesGetsItsTablesOutright() {
    server.enforce(Rule.NO_STAGING);
    with(", rest: {renames: false}").deliver(1).weir(0, "build");
    served.loadTable(ORDERS).updateProperties().set("owner", "them").commit();
    machine.deliver(2).weir(0, "build");
    assertThat(machine.orders()).containsExactly("1", "2");
    assertThat(servedRows(ORDERS)).isEqualTo(2);

    machine.write("models/latest.sql", "select 1 as id");
    assertThat(machine.weir(1, "build")).contains("cannot rename tables", "main.latest");
    assertThat(served.viewExists(LATEST)).isTrue();
  }

  @Test
  void nessieIsSentNoTagsAndRemovesNoSnapshots() {
    server.enforce(Rule.NO_HISTORY);
    with(", rest: {properties: {nessie.is-nessie-catalog: true}}").deliver(1).weir(0, "build");
    machine.weir(0, "tag", "create", "first");
    machine.deliver(2).weir(0, "build");
    machine.weir(0, "maintain", "--keep", "0s");
    assertThat(servedRows(ORDERS)).isEqualTo(2);
    assertThat(machine.weir(0, "sql", "select count(*) + 40 from raw.orders", "--at", "first"))
        .contains("41");
  }

  private LakeSettings settings() {
    String warehouse = site.resolve("lake/warehouse").toString();
    return new LakeSettings(machine.folder(), server.url(), warehouse, Compression.SNAPPY);
  }

  private static List<String> filesOf(Table table) {
    List<String> files = new ArrayList<>();
    for (Snapshot snapshot : table.snapshots()) {
      files.add(snapshot.manifestListLocation());
      snapshot.allManifests(table.io()).forEach(manifest -> files.add(manifest.path()));
      for (FileScanTask task : table.newScan().useSnapshot(snapshot.snapshotId()).planFiles()) {
        files.add(task.file().location());
        task.deletes().forEach(delete -> files.add(delete.location()));
      }
    }
    return files;
  }

  private static Collection<File> parquet(Path folder) {
    return FileUtils.listFiles(folder.toFile(), new String[] {"parquet"}, true);
  }
}
