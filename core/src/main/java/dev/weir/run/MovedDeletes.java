package dev.weir.run;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.lake.Relations;
import dev.weir.lake.upkeep.Relocation;
import dev.weir.lake.warehouse.DataFolder;
import dev.weir.lake.warehouse.Warehouse;
import dev.weir.write.PositionDeletes;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.jspecify.annotations.Nullable;

/**
 * Writes position delete files anew for data files that have moved. DuckDB starts for the first.
 */
public final class MovedDeletes implements Relocation.DeleteWriter, AutoCloseable {
  private final Workspace workspace;
  private @Nullable DuckDbStartup engine;
  private @Nullable Session session;

  public MovedDeletes(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Brings the files of a lake's tables to where its REST catalog has them, if they are not. */
  public static void rehome(Workspace workspace, Lake lake) {
    try (MovedDeletes deletes = new MovedDeletes(workspace)) {
      lake.upkeep().rehome(deletes, workspace.cancellation());
    }
  }

  @Override
  public DeleteFile relocate(
      DeleteFile file,
      PartitionSpec spec,
      Warehouse warehouse,
      String folder,
      UnaryOperator<String> locator) {
    if (session == null) {
      engine = workspace.startEngine();
      session = engine.bind(Relations.NONE).session();
    }
    Session open = session;
    DeleteFile located =
        FileMetadata.deleteFileBuilder(spec)
            .copy(file)
            .withPath(locator.apply(file.location()))
            .build();
    return PositionDeletes.reading(
            warehouse,
            located,
            places ->
                moved(open, file, places, locator)
                    .flatMap(
                        moved ->
                            PositionDeletes.rewrite(
                                open, spec, new DataFolder(warehouse, folder), file, moved)))
        .orElse(file);
  }

  /** A query of a delete file's places under their new names. Empty if it has none. */
  private static Optional<String> moved(
      Session session, DeleteFile file, String places, UnaryOperator<String> locator) {
    List<String> named =
        file.referencedDataFile() != null
            ? List.of(file.referencedDataFile())
            : session.list("select distinct file_path from " + places, row -> row.text(0));
    if (named.isEmpty()) {
      return Optional.empty();
    }
    String moves =
        named.stream()
            .map(path -> "(%s, %s)".formatted(Sql.literal(path), Sql.literal(locator.apply(path))))
            .collect(Collectors.joining(", "));
    return Optional.of(
        "select now as file_path, pos from %s as places join (values %s) as moves(was, now) on places.file_path = was"
            .formatted(places, moves));
  }

  @Override
  public void close() {
    if (session != null) {
      session.close();
    }
    if (engine != null) {
      engine.close();
    }
  }
}
