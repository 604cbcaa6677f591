package dev.weir.project.manifest;

import java.util.Locale;

/** dbt's kinds of node. */
public enum ResourceType {
  MODEL("models"),
  SEED("seeds"),
  SOURCE("sources"),
  TEST("data_tests"),
  ANALYSIS("analyses");

  private final String section;

  ResourceType(String section) {
    this.section = section;
  }

  /** The word that starts a unique id and follows {@code resource_type:}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The key under which dbt_project.yml and properties files speak of such nodes. */
  public String section() {
    return section;
  }
}
