package dev.weir.project.manifest;

import java.util.Locale;

/** dbt's kinds of node. */
public enum ResourceType {
  MODEL("models"),
  SEED("seeds"),
  SNAPSHOT("snapshots"),
  SOURCE("sources"),
  TEST("data_tests"),
  UNIT_TEST("unit_tests"),
  ANALYSIS("analyses"),
  OPERATION("operations"),
  EXPOSURE("exposures"),
  GROUP("groups"),
  METRIC("metrics"),
  SEMANTIC_MODEL("semantic_models"),
  SAVED_QUERY("saved_queries");

  private final String section;

  ResourceType(String section) {
    this.section = section;
  }

  /** The word that starts a unique id and follows {@code resource_type:}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The key under which properties files speak of such nodes. */
  public String section() {
    return section;
  }

  /** Whether {@code ref()} can name such a node. */
  public boolean isRefable() {
    return this == MODEL || this == SEED || this == SNAPSHOT;
  }
}
