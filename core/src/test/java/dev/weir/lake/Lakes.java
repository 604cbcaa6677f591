package dev.weir.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.base.ErrorCode;
import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.base.WeirException;
import dev.weir.lake.database.Database;
import dev.weir.lake.warehouse.Locations;
import dev.weir.project.yaml.Yaml;
import dev.weir.servers.RestCatalogServer;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * Small steps that the lake's tests share. Data files hold text, since the lake never parses them.
 */
public final class Lakes {
  static final RelationName ORDERS = new RelationName("main", "orders");
  static final RelationName PEOPLE = new RelationName("raw", "people");
  static final Schema IDS = schema("id", Types.LongType.get());
  static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  private Lakes() {}

  /** The lake of a project, in the catalog that {@link TestCatalog#install} gave it, if any. */
  static LakeSettings settings(Path project) {
    Path file = project.resolve("weir.yml");
    return Files.exists(file)
        ? new LakeSettings(
            project,
            Yaml.read(file, "weir.yml").get("lake").get("catalog").text(),
            "lake/warehouse",
            Compression.SNAPPY)
        : LakeSettings.inProject(project);
  }

  static Lake open(Path project) {
    return Lake.openForWriting(settings(project));
  }

  static Lake read(Path project) {
    return Lake.openForReading(settings(project));
  }

  public static JdbcCatalog iceberg(Path project) {
    if (settings(project).catalog().isRest()) {
      return RestCatalogServer.at(settings(project).catalog().uri()).contents();
    }
    JdbcCatalog catalog = new JdbcCatalog(properties -> new OutsideFiles(), null, true);
    catalog.initialize(
        "lake",
        Map.of(
            "uri",
            settings(project)
                .database()
                .file()
                .map(file -> "jdbc:sqlite:" + file.toUri())
                .orElse(settings(project).catalog().uri()),
            "warehouse",
            project.resolve("lake/warehouse").toString()));
    return catalog;
  }

  static Schema schema(String column, Type type) {
    return new Schema(Types.NestedField.optional(1, column, type));
  }

  static DataFile file(TableEdit edit, String... rows) {
    return file(edit.newDataFolder().directory(), edit.spec(), rows).build();
  }

  static DataFiles.Builder file(Path directory, PartitionSpec spec, String... rows) {
    Path file = directory.resolve(UUID.randomUUID() + ".parquet");
    try {
      Files.write(file, List.of(rows));
      return DataFiles.builder(spec)
          .withPath(file.toString())
          .withRecordCount(rows.length)
          .withFileSizeInBytes(Files.size(file));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public static LakeTable replace(Stage stage, RelationName name, String... rows) {
    return write(stage.replace(name, IDS, PartitionSpec.unpartitioned()), rows);
  }

  static LakeTable write(TableEdit edit, String... rows) {
    edit.append(List.of(file(edit, rows)));
    return edit.apply();
  }

  static PublishResult publish(Lake lake, Stage stage) {
    return lake.publish(stage, stage.changed(), Set.of(), run(stage.runId(), RunStatus.PUBLISHED));
  }

  /** A whole run, which must publish. */
  static void commit(Lake lake, Consumer<Stage> work) {
    Stage stage = lake.stage(UUID.randomUUID().toString());
    work.accept(stage);
    assertThat(publish(lake, stage)).isInstanceOf(PublishResult.Committed.class);
    stage.discard();
  }

  static RunRecord run(String id, RunStatus status) {
    return new RunRecord(
        id,
        status,
        List.of("build"),
        "dev",
        "tester",
        true,
        NOON,
        null,
        null,
        List.of(),
        List.of(),
        null);
  }

  static LakeTable table(Relations relations, RelationName name) {
    return relations.findTable(name).orElseThrow();
  }

  static List<String> rows(Relations relations, RelationName name) {
    return rows(table(relations, name).table());
  }

  static List<String> rows(Table table) {
    List<String> rows = new ArrayList<>();
    ExecutorService direct = MoreExecutors.newDirectExecutorService();
    try (CloseableIterable<FileScanTask> tasks = table.newScan().planWith(direct).planFiles()) {
      for (FileScanTask task : tasks) {
        rows.addAll(Files.readAllLines(Locations.path(task.file().location())));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    Collections.sort(rows);
    return rows;
  }

  static List<Path> filesUnder(Path directory) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }

  static void sql(Path project, String statement) {
    try (Database database = settings(project).database().open()) {
      database.execute(statement);
    }
  }

  static void assertProblem(ErrorCode code, String words, Runnable work) {
    assertThatThrownBy(work::run)
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            WeirException.class, failure -> assertThat(failure.problem().code()).isEqualTo(code));
  }

  /** The file access of another engine, which shares no code with Weir's. */
  public static final class OutsideFiles implements FileIO {
    private static final long serialVersionUID = 1L;

    @Override
    public InputFile newInputFile(String location) {
      return org.apache.iceberg.Files.localInput(location);
    }

    @Override
    public OutputFile newOutputFile(String location) {
      return org.apache.iceberg.Files.localOutput(location);
    }

    @Override
    public void deleteFile(String location) {
      new File(location).delete();
    }

    @Override
    public Map<String, String> properties() {
      return Map.of();
    }
  }
}
