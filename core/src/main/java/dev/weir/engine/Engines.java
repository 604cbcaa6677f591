package dev.weir.engine;

import dev.weir.base.Cancellation;
import dev.weir.base.ConnectorModule;
import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.base.SparkSettings;
import dev.weir.lake.Relations;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Both engines over the same relations. As an engine it is the embedded one, and nothing of the
 * cluster's is loaded until a session asks for it. Thread-safe.
 */
public final class Engines implements EmbeddedEngine {
  private final EngineOptions options;
  private final Relations relations;
  private final Cancellation cancellation;
  private final Scratch scratch;
  private final Handover handover;
  private final EmbeddedEngine embedded;
  private @Nullable ClusterEngine cluster;

  public Engines(
      EngineOptions options,
      Relations relations,
      Cancellation cancellation,
      Function<Handover, EmbeddedEngine> embedding) {
    this.options = options;
    this.relations = relations;
    this.cancellation = cancellation;
    this.scratch = new Scratch(() -> options.cluster().get().lake());
    this.handover = new ScratchHandover(this, relations, scratch);
    this.embedded = embedding.apply(handover);
  }

  @Override
  public EmbeddedSession session() {
    return embedded.session();
  }

  public Session session(EngineChoice choice) {
    return switch (choice.kind()) {
      case DUCKDB -> session();
      case SPARK -> cluster().session(choice.settings());
    };
  }

  public Scratch scratch() {
    return scratch;
  }

  @Override
  public void addDatabases(Collection<String> databases) {
    embedded.addDatabases(databases);
  }

  @Override
  public boolean isPristine() {
    return embedded.isPristine();
  }

  private synchronized ClusterEngine cluster() {
    if (cluster == null) {
      SparkSettings spark = options.cluster().get().spark();
      cluster =
          ConnectorModule.named(EngineKind.SPARK.word())
              .service(ClusterEngine.Provider.class)
              .open(
                  new ClusterEngine.Setting(
                      options, spark, relations, scratch, handover, cancellation));
    }
    return cluster;
  }

  @Override
  public synchronized void close() {
    try (EmbeddedEngine ignored = embedded;
        Scratch alsoIgnored = scratch) {
      if (cluster != null) {
        cluster.close();
      }
    }
  }
}
