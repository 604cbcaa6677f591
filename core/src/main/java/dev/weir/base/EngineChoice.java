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

  /**
   * A digest of the settings that may bear on a result. Those of catalogs only say how to connect.
   */
  public String meaning() {
    return Digest.of(
        settings.entrySet().stream()
            .filter(setting -> !setting.getKey().startsWith("spark.sql.catalog."))
            .map(Object::toString)
            .toList());
  }

  /** An engine as the project has set it up. */
  public static EngineChoice of(EngineKind kind) {
    return new EngineChoice(kind, Map.of());
  }
}
