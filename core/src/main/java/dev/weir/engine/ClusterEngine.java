package dev.weir.engine;

import dev.weir.base.Cancellation;
import dev.weir.base.SparkSettings;
import dev.weir.lake.Relations;
import java.util.Map;

/** An engine on other machines. It connects when a statement first has to run. */
public interface ClusterEngine extends Engine {
  /** The {@code spark} module provides it. */
  interface Provider {
    ClusterEngine open(Setting setting);
  }

  /**
   * What the engine works with.
   *
   * @param scratch outlives the engine
   */
  record Setting(
      EngineOptions options,
      SparkSettings spark,
      Relations relations,
      Scratch scratch,
      Handover handover,
      Cancellation cancellation) {}

  /** A session with some settings on top of the project's. */
  Session session(Map<String, String> settings);

  @Override
  default Session session() {
    return session(Map.of());
  }
}
