package dev.weir.lake;

import static dev.weir.lake.Lakes.IDS;
import static dev.weir.lake.Lakes.ORDERS;
import static dev.weir.lake.Lakes.PEOPLE;
import static dev.weir.lake.Lakes.assertProblem;
import static dev.weir.lake.Lakes.commit;
import static dev.weir.lake.Lakes.filesUnder;
import static dev.weir.lake.Lakes.replace;
import static dev.weir.lake.Lakes.rows;
import static dev.weir.lake.Lakes.table;
import static dev.weir.lake.Lakes.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Age;
import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Folders;
import dev.weir.lake.upkeep.Relocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RelocationTest {
  @TempDir Path folder;
  private Path original;
  private Path copy;

  @BeforeEach
  void build() throws IOException {
    original = folder.toRealPath().resolve("original");
    copy = folder.toRealPath().resolve("copy");
    try (Lake lake = Lakes.open(original)) {
      commit(lake, stage -> replace(stage, ORDERS, "1"));
      commit(lake, stage -> write(stage.edit(ORDERS), "2"));
    }
  }

  @Test
  void aRelocationThatStopsLeavesTheLakeRefusedAndCanBeRunAgain() throws IOException {
    Files.move(original, copy);
    Lakes.sql(
        copy,
        "CREATE TRIGGER crash BEFORE DELETE ON weir_home BEGIN SELECT raise(ABORT, 'crash'); END");
    assertProblem(ErrorCode.CATALOG_ERROR, "crash", this::relocate);
    assertProblem(ErrorCode.CATALOG_ERROR, "moved or copied", () -> Lakes.read(copy));

    Lakes.sql(copy, "DROP TRIGGER crash");
    relocate();
    try (Lake lake = Lakes.open(copy);
        JdbcCatalog iceberg = Lakes.iceberg(copy)) {
      lake.upkeep().sweepEverything(new Cancellation());
      assertThat(rows(lake.at(1), ORDERS)).containsExactly("1");
      assertThat(rows(iceberg.loadTable(TableIdentifier.of("main", "orders"))))
          .containsExactly("1", "2");
    }
    assertThat(filesUnder(copy.resolve("lake/warehouse")))
        .filteredOn(file -> !file.toFile().isHidden())
        .hasSize(8);
  }

  @Test
  void aTableOutsideTheWarehouseIsReadThereAndWrittenHere() throws IOException {
    Path outside = folder.toRealPath().resolve("outside");
    createOutside(outside);
    List<Path> before = filesUnder(outside);
    Files.move(original, copy);

    assertThat(relocate().outside()).containsExactly(outside.toString());
    try (Lake lake = Lakes.open(copy)) {
      commit(lake, stage -> write(stage.edit(PEOPLE), "bob"));
      assertThat(rows(lake.current(), PEOPLE)).containsExactly("ann", "bob");
      commit(lake, stage -> replace(stage, PEOPLE));
      lake.upkeep().round(Age.parse("0").orElseThrow(), Instant.now(), new Cancellation());
    }
    assertThat(filesUnder(outside)).isEqualTo(before);
  }

  @Test
  void aTableThatMovedWithTheProjectIsFound() throws IOException {
    createOutside(original.resolve("tables/people"));
    Files.move(original, copy);

    assertThat(relocate().outside()).isEmpty();
    try (Lake lake = Lakes.read(copy)) {
      assertThat(rows(lake.current(), PEOPLE)).containsExactly("ann");
      assertThat(table(lake.current(), PEOPLE).table().location()).startsWith(copy.toString());
    }
  }

  @Test
  void aCatalogAloneGetsTheFilesWhileTheOriginalHasThem() throws IOException {
    Files.createDirectories(copy.resolve("lake"));
    Files.copy(original.resolve("lake/catalog.db"), copy.resolve("lake/catalog.db"));
    Path away = Files.move(original, folder.resolve("away"));
    assertProblem(ErrorCode.STORAGE_ERROR, "is missing", this::relocate);

    Files.move(away, original);
    assertThat(relocate().copied()).isEqualTo(8);
    Folders.delete(original);
    try (Lake lake = Lakes.read(copy)) {
      assertThat(rows(lake.current(), ORDERS)).containsExactly("1", "2");
    }
  }

  private void createOutside(Path location) throws IOException {
    try (JdbcCatalog iceberg = Lakes.iceberg(original)) {
      iceberg.createNamespace(Namespace.of("raw"));
      Table people =
          iceberg
              .buildTable(TableIdentifier.of("raw", "people"), IDS)
              .withLocation(location.toString())
              .create();
      Path data = Files.createDirectories(location.resolve("data"));
      people.newAppend().appendFile(Lakes.file(data, people.spec(), "ann").build()).commit();
    }
  }

  private Relocation.Result relocate() {
    return Relocation.of(
            LakeSettings.inProject(copy),
            (file, spec, warehouse, tableFolder, locator) -> {
              throw new AssertionError("These tables have no delete files");
            },
            new Cancellation())
        .orElseThrow();
  }
}
