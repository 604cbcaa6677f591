package dev.weir.lake;

import static dev.weir.lake.Lakes.IDS;
import static dev.weir.lake.Lakes.ORDERS;
import static dev.weir.lake.Lakes.PEOPLE;
import static dev.weir.lake.Lakes.assertProblem;
import static dev.weir.lake.Lakes.commit;
import static dev.weir.lake.Lakes.replace;
import static dev.weir.lake.Lakes.rows;
import static dev.weir.lake.Lakes.table;
import static dev.weir.lake.Lakes.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.ErrorCode;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.view.View;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;

@OnEveryCatalog
class OtherEnginesTest {
  private static final TableIdentifier ORDERS_ID = TableIdentifier.of("main", "orders");
  private static final TableIdentifier PEOPLE_ID = TableIdentifier.of("raw", "people");

  @Parameter TestCatalog kind;
  @TempDir Path project;
  private Lake lake;
  private JdbcCatalog iceberg;

  @BeforeEach
  void openBoth() {
    kind.install(project);
    lake = Lakes.open(project);
    iceberg = Lakes.iceberg(project);
  }

  @AfterEach
  void closeBoth() {
    iceberg.close();
    lake.close();
  }

  @Test
  void icebergReadsTablesViewsAndNamespaces() {
    commit(
        lake,
        stage -> {
          replace(stage, ORDERS, "1");
          stage.defineView(PEOPLE, "select 1", IDS, Map.of());
        });
    commit(lake, stage -> stage.defineView(PEOPLE, "select 2", IDS, Map.of()));

    assertThat(iceberg.listNamespaces())
        .containsExactlyInAnyOrder(Namespace.of("main"), Namespace.of("raw"));
    Table table = iceberg.loadTable(ORDERS_ID);
    assertThat(rows(table)).containsExactly("1");
    assertThat(((BaseTable) table).operations().current().formatVersion()).isEqualTo(2);
    assertThat(table.properties()).containsEntry(TableProperties.PARQUET_COMPRESSION, "snappy");
    View view = iceberg.loadView(PEOPLE_ID);
    assertThat(view.sqlFor("duckdb").sql()).isEqualTo("select 2");
    assertThat(view.history()).hasSize(2);

    Stage same = lake.stage("same");
    same.defineView(PEOPLE, "select 2", IDS, Map.of());
    assertThat(same.changed()).isEmpty();
  }

  @Test
  void theCompressionSettingBecomesTheTablesCodec() {
    commit(lake, stage -> replace(stage, ORDERS, "1"));
    LakeSettings usual = Lakes.settings(project);
    try (Lake zstd =
        Lake.openForWriting(
            new LakeSettings(
                project,
                usual.catalog(),
                usual.warehouse(),
                Compression.ZSTD,
                usual.standpoint()))) {
      commit(zstd, stage -> write(stage.edit(ORDERS), "2"));
    }
    assertThat(iceberg.loadTable(ORDERS_ID).properties())
        .containsEntry(TableProperties.PARQUET_COMPRESSION, "zstd");
  }

  @Test
  void anOutsideWriteIsNoticedAndLoadStateOutlastsIt() {
    commit(
        lake,
        stage -> {
          replace(stage, ORDERS, "1");
          stage.setProvenance(
              ORDERS, Provenance.NONE.withFingerprint("print").withLoadState("files"));
        });
    Stage stage = lake.stage("run");
    String version = table(stage, ORDERS).dataVersion();
    write(stage.edit(ORDERS), "lost");
    append(iceberg.loadTable(ORDERS_ID), "2");
    assertThat(Lakes.publish(lake, stage)).isInstanceOf(PublishResult.Conflict.class);

    commit(lake, other -> replace(other, PEOPLE));
    LakeTable table = table(lake.current(), ORDERS);
    assertThat(rows(table.table())).containsExactly("1", "2");
    assertThat(table.rowCount()).hasValue(2);
    assertThat(table.dataVersion()).isNotEqualTo(version);
    assertThat(table.provenance()).isEqualTo(Provenance.NONE.withLoadState("files"));

    iceberg.dropTable(ORDERS_ID, false);
    assertThat(lake.current().names()).containsExactly(PEOPLE);
    iceberg.createTable(ORDERS_ID, IDS);
    assertThat(table(lake.current(), ORDERS).provenance()).isEqualTo(Provenance.NONE);
  }

  @Test
  void outsideTablesAreReadAndBelongToHistory() {
    Table outside = iceberg.createTable(PEOPLE_ID, IDS);
    append(outside, "1");
    Stage held = lake.stage("held");
    held.save();
    commit(lake, stage -> replace(stage, ORDERS));
    String published = lake.history().require("last").id();
    append(outside, "2");
    commit(lake, stage -> write(stage.edit(PEOPLE), "3"));

    assertThat(rows(lake.staged("held"), PEOPLE)).containsExactly("1");
    assertThat(rows(lake.staged(published), PEOPLE)).containsExactly("1");
    assertThat(rows(iceberg.loadTable(PEOPLE_ID))).containsExactly("1", "2", "3");
  }

  @Test
  void anOutsideNameThatDiffersOnlyInCaseTakesNothingOver() {
    commit(lake, stage -> replace(stage, ORDERS, "1"));
    TableIdentifier twin = TableIdentifier.of("main", "ORDERS");
    append(iceberg.createTable(twin, IDS), "outside");
    commit(lake, stage -> write(stage.edit(ORDERS), "2"));
    assertThat(rows(lake.current(), ORDERS)).containsExactly("1", "2");
    assertThat(rows(iceberg.loadTable(twin))).containsExactly("outside");
  }

  @Test
  void outsideDeletesMakeTheRowCountUnknown() {
    commit(lake, stage -> replace(stage, ORDERS, "1"));
    Table table = iceberg.loadTable(ORDERS_ID);
    DeleteFile deletes =
        FileMetadata.deleteFileBuilder(table.spec())
            .ofEqualityDeletes(1)
            .withPath("deletes.parquet")
            .withRecordCount(1)
            .withFileSizeInBytes(1)
            .build();
    table.newRowDelta().addDeletes(deletes).commit();
    assertThat(table(lake.current(), ORDERS).rowCount()).isEmpty();
  }

  @Test
  void otherDialectsAndFormatsAreRefusedByName() {
    iceberg.createTable(
        ORDERS_ID, IDS, PartitionSpec.unpartitioned(), Map.of("format-version", "3"));
    iceberg
        .buildView(PEOPLE_ID)
        .withSchema(IDS)
        .withDefaultNamespace(Namespace.of("raw"))
        .withQuery("spark", "select 1")
        .create();
    Stage stage = lake.stage("run");
    assertProblem(ErrorCode.NOT_SUPPORTED, "format version 3", () -> stage.edit(ORDERS));
    assertProblem(
        ErrorCode.NOT_SUPPORTED,
        "only in: spark",
        ((LakeView) stage.find(PEOPLE).orElseThrow())::sql);
    assertThat(stage.defineView(PEOPLE, "select 2", IDS, Map.of()).sql()).isEqualTo("select 2");
  }

  private void append(Table table, String row) {
    table.newFastAppend().appendFile(Lakes.file(project, table.spec(), row).build()).commit();
  }
}
