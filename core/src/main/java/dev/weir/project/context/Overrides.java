package dev.weir.project.context;

import dev.weir.project.yaml.Yaml;
import java.util.Map;

/**
 * What a unit test puts in the place of macros, variables and environment variables.
 *
 * @param macros the value that each gives, by {@code name} or {@code package.name}
 */
public record Overrides(
    Map<String, Yaml> macros, Map<String, Yaml> vars, Map<String, Yaml> environment) {
  public static final Overrides NONE = new Overrides(Map.of(), Map.of(), Map.of());
}
