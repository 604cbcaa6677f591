package dev.weir.project.manifest;

import dev.weir.base.Location;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Map;

/**
 * A model's query, run on given rows and compared with the rows expected. A test of a versioned
 * model is one node for each version.
 *
 * @param model the id of the tested model, which is the only parent
 */
public record UnitTest(
    Definition definition, String model, List<Given> given, Fixture expected, Overrides overrides)
    implements Node {
  /**
   * The rows that stand in for one relation.
   *
   * @param call as written: {@code ref('a')}, {@code source('a', 'b')} or {@code this}
   * @param input the id of the node that it names; for {@code this}, that of the model
   */
  public record Given(String call, String input, Fixture rows) {}

  /** Rows, written in place or read from a fixture file. */
  public sealed interface Fixture {
    Location location();
  }

  /**
   * Rows of the dict or CSV format, each a mapping. An empty CSV field is null; others are text.
   */
  public record Values(List<Yaml> rows, Location location) implements Fixture {}

  /** Rows of the SQL format. The text is no template. */
  public record Query(String sql, Location location) implements Fixture {}

  /** What the model's template sees in place of macros, variables and environment variables. */
  public record Overrides(
      Map<String, Yaml> macros, Map<String, Yaml> vars, Map<String, Yaml> environment) {
    public static final Overrides NONE = new Overrides(Map.of(), Map.of(), Map.of());
  }

  @Override
  public ResourceType resourceType() {
    return ResourceType.UNIT_TEST;
  }

  @Override
  public List<String> parents() {
    return List.of(model);
  }
}
