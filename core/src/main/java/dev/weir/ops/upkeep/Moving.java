package dev.weir.ops.upkeep;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.Relations;
import dev.weir.lake.refs.Standpoint;
import dev.weir.lake.upkeep.Relocation;
import dev.weir.lake.warehouse.DataFolder;
import dev.weir.lake.warehouse.Warehouse;
import dev.weir.run.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.jspecify.annotations.Nullable;

/** Brings a lake's metadata in line with the place that it was moved, copied or restored to. */
public final class Moving implements Relocation.DeleteWriter, AutoCloseable {
  private final DuckDbStartup engine;
  private @Nullable Session session;

  Moving(Workspace workspace) {
    this.engine = workspace.startEngine();
  }

  /** Empty if the lake has not moved. Nothing expires. */
  public static Optional<Relocation.Result> relocate(Workspace workspace) {
    LakeSettings settings = workspace.settings().lake().from(Standpoint.MAIN);
    Optional<Relocation.Result> result;
    try (Moving deletes = new Moving(workspace)) {
      result = Relocation.of(settings, deletes, workspace.cancellation());
    }
    if (result.isPresent()) {
      try (Lake lake = Lake.openForWriting(settings)) {
        lake.upkeep().sweepEverything(workspace.cancellation());
      }
    }
    return result;
  }

  @Override
  public DeleteFile relocate(
      DeleteFile file,
      PartitionSpec spec,
      Warehouse warehouse,
      String folder,
      UnaryOperator<String> locator) {
    if (session == null) {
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
    engine.close();
  }
}
