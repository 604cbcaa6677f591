package dev.weir.connectors.spark.storage;

import static dev.weir.engine.Workbench.problemOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.lake.warehouse.Warehouse;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileWriterTest {
  @Test
  void aFileOnAnExecutorsOwnDiskIsNotTaken(@TempDir Path folder) {
    String file = folder.resolve("elsewhere.parquet").toString();

    assertThat(problemOf(() -> FileWriter.requireInSight(file, Warehouse.in(folder))).text())
        .contains("a disk that Weir does not see", "at the same path on each machine");
  }
}
