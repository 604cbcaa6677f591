package dev.weir.ops;

import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.base.Sql;
import dev.weir.engine.Engines;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Relations;
import dev.weir.run.Workspace;
import org.jspecify.annotations.Nullable;

/** Tries on the Spark cluster what a run will need of it. Each fault is a problem that names it. */
final class ClusterCheck implements AutoCloseable {
  private static final String ROWS = "select id from range(0, 64, 1, 8)";

  private final Workspace workspace;
  private final DuckDbStartup startup;
  private @Nullable Engines engines;

  ClusterCheck(Workspace workspace) {
    this.workspace = workspace;
    this.startup = workspace.startEngine();
  }

  /** Connects, with the project's settings. */
  String server() {
    try (Session spark = spark()) {
      String version =
          spark.list("select split_part(version(), ' ', 1)", row -> row.text(0)).get(0);
      return "Spark %s at %s".formatted(version, workspace.settings().spark().address());
    }
  }

  /** Has several tasks write a scratch table, and reads it here. */
  String storage() {
    try (Session spark = spark();
        Session embedded = engines().session()) {
      embedded.number("select sum(id) from " + Sql.enclosed(spark.handOver(ROWS)));
      return "has Iceberg's runtime, and reads and writes the warehouse";
    }
  }

  private Session spark() {
    return engines().session(EngineChoice.of(EngineKind.SPARK));
  }

  private Engines engines() {
    if (engines == null) {
      engines = startup.bind(Relations.NONE);
    }
    return engines;
  }

  @Override
  public void close() {
    startup.close();
  }
}
