package dev.weir.ops.forget;

import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.base.RelationName;
import dev.weir.engine.Engines;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.run.Workspace;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;

/** The sessions of an erasure, one for each engine that it needs. All read the same relations. */
final class Benches implements AutoCloseable {
  private final Workspace workspace;
  private final DuckDbStartup startup;
  private final Engines engines;
  private final Map<EngineChoice, Bench> open = new LinkedHashMap<>();
  private volatile Relations shown = Relations.NONE;

  Benches(Workspace workspace) {
    this.workspace = workspace;
    this.startup = workspace.startEngine();
    try {
      this.engines = startup.bind(new Shown());
    } catch (RuntimeException failure) {
      startup.close();
      throw failure;
    }
  }

  private final class Shown implements Relations {
    @Override
    public SortedSet<RelationName> names() {
      return shown.names();
    }

    @Override
    public Optional<Relation> find(RelationName name) {
      return shown.find(name);
    }
  }

  void show(Relations relations) {
    shown = relations;
  }

  /** The embedded engine's, which also parses, digests values and keeps track of positions. */
  Bench home() {
    return on(EngineChoice.of(EngineKind.DUCKDB));
  }

  /** That of the engine that the command was given. */
  Bench usual() {
    return on(workspace.settings().target().engine());
  }

  /** An erasure must be possible after the cluster is gone, so with none this is {@link #home}. */
  Bench on(EngineChoice choice) {
    if (choice.kind() == EngineKind.SPARK
        && workspace.settings().target().engine().kind() != EngineKind.SPARK
        && workspace.settings().section("spark").find("remote").isEmpty()) {
      return home();
    }
    return open.computeIfAbsent(
        choice, any -> new Bench(this, choice.kind(), engines.session(choice)));
  }

  /** Fails unless each cluster session that was asked for answers. */
  void requireAnswers() {
    open.values().stream()
        .filter(bench -> !bench.isHome())
        .forEach(bench -> bench.session().describe("select 1"));
  }

  /** A folder that the cluster reaches too, if one takes part. It goes when this closes. */
  Optional<String> sharedFolder() {
    return useCluster() ? Optional.of(engines.scratch().newFolder()) : Optional.empty();
  }

  boolean useCluster() {
    return !open.values().stream().allMatch(Bench::isHome);
  }

  /** Drops what all of them have kept. */
  void clear() {
    open.values().forEach(Bench::clear);
  }

  @Override
  public void close() {
    try (DuckDbStartup ignored = startup) {
      open.values().forEach(bench -> bench.session().close());
    }
  }
}
