package dev.weir.ops.init;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.base.WorkFolder;
import dev.weir.engine.EngineOptions;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Relations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs a project's {@code generate.sql} in DuckDB. The script may call {@code scale()}, {@code
 * delivery()} and {@code pick()}, and leaves a view {@code deliveries} with a path and a query for
 * each file. The rows go from the engine to the files, in the format that their names tell.
 */
final class Generator {
  private static final String FUNCTIONS =
      """
      create temp macro scale() as %d;
      create temp macro delivery() as %d;
      create temp macro pick(choices, subject, seed) as
        (hash(subject::bigint * 100 + seed) %% choices::ubigint)::integer
      """;

  private record Delivery(String file, String query) {}

  private Generator() {}

  /** Each file appears whole, and only once all are made. Gives their paths in the project. */
  static List<String> deliver(
      Path folder, ExampleProject.Progress progress, Cancellation cancellation) throws IOException {
    String script = script(folder.resolve("generate.sql"));
    Path spills = folder.toAbsolutePath().resolve("target/spill");
    WorkFolder.sweep(spills);
    EngineOptions options =
        new EngineOptions(
            "lake", "main", Map.of(), List.of(), folder, WorkFolder.newPathIn(spills));
    try (WorkFolder drafts = WorkFolder.claim(WorkFolder.newPathIn(spills));
        DuckDbStartup engine = DuckDbStartup.begin(options, cancellation);
        Session session = engine.bind(Relations.NONE).session()) {
      session.execute(FUNCTIONS.formatted(progress.scale(), progress.delivery()));
      session.execute(script);
      List<Delivery> deliveries =
          session.list(
              "select file, query from deliveries order by file",
              row -> new Delivery(row.text(0), row.text(1)));
      for (Delivery delivery : deliveries) {
        Path draft = withFolder(drafts.path().resolve(delivery.file()));
        // Sorted, so that the bytes do not depend on how the threads shared the work.
        session.execute(
            "copy (from %s order by all) to %s"
                .formatted(Sql.enclosed(delivery.query()), Sql.literal(draft.toString())));
      }
      for (Delivery delivery : deliveries) {
        Path draft = drafts.path().resolve(delivery.file());
        Files.move(draft, withFolder(folder.resolve(delivery.file())), ATOMIC_MOVE);
      }
      return deliveries.stream().map(Delivery::file).toList();
    }
  }

  private static String script(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException failure) {
      throw Problem.of(ErrorCode.STORAGE_ERROR, "Cannot read %s, which makes the data.", file)
          .withDetails(List.of(failure.toString()))
          .withHint("Copy it from a new example: weir init DIR --example NAME")
          .toException(failure);
    }
  }

  private static Path withFolder(Path file) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    return file;
  }
}
