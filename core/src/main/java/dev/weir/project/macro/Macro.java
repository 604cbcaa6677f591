package dev.weir.project.macro;

import dev.weir.base.Location;
import dev.weir.jinja.Definition;

/** A macro or a generic test of a package. Weir's own belong to the package {@code dbt}. */
public record Macro(String packageName, String name, Definition definition) {
  public static final String BUILT_IN_PACKAGE = "dbt";

  /** A {@code test} block defines the macro {@code test_<name>}. */
  static Macro of(String packageName, Definition definition) {
    String prefix = definition.tag().equals("test") ? "test_" : "";
    return new Macro(packageName, prefix + definition.name(), definition);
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
