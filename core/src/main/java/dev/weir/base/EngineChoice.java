package dev.weir.base;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Where some work runs.
 *
 * @param settings Spark's, which win over those of the project
 */
public record EngineChoice(EngineKind kind, Map<String, String> settings) {
  public EngineChoice {
    settings = Collections.unmodifiableSortedMap(new TreeMap<>(settings));
  }

  /** An engine as the project has set it up. */
  public static EngineChoice of(EngineKind kind) {
    return new EngineChoice(kind, Map.of());
  }
}
