package dev.weir.project.macro;

import dev.weir.base.Location;
import dev.weir.jinja.Definition;
import java.util.List;
import java.util.Set;

/** A macro or a generic test of a package. Weir's own belong to the package {@code dbt}. */
public record Macro(String packageName, String name, Definition definition) {
  public static final String BUILT_IN_PACKAGE = "dbt";
  static final Set<String> TAGS = Set.of("macro", "test", "materialization");
  static final String DUCKDB = "duckdb__";
  static final String SPARK = "spark__";
  static final String DEFAULT = "default__";

  /** As in dbt, {@code test} and {@code materialization} blocks are macros with longer names. */
  static Macro of(String packageName, Definition definition) {
    String name =
        switch (definition.tag()) {
          case "test" -> "test_" + definition.name();
          case "materialization" ->
              materialization(
                  definition.name(), definition.options().getOrDefault("adapter", "default"));
          default -> definition.name();
        };
    return new Macro(packageName, name, definition);
  }

  static String materialization(String name, Object adapter) {
    return "materialization_" + name + "_" + adapter;
  }

  /** A name without the prefix by which {@code adapter.dispatch} finds it. */
  static String plainName(String name) {
    for (String prefix : List.of(DUCKDB, SPARK, DEFAULT)) {
      if (name.startsWith(prefix)) {
        return name.substring(prefix.length());
      }
    }
    return name;
  }

  public String id() {
    return "macro." + packageName + "." + name;
  }

  public boolean isBuiltIn() {
    return packageName.equals(BUILT_IN_PACKAGE);
  }

  public Location location() {
    return new Location(definition.position().file(), definition.position().line());
  }
}
