package dev.weir.project.select;

import dev.weir.project.artifacts.ContractTerms;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.yaml.Yaml;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One node's dictionary in an earlier state and now, compared by dbt's rules. */
record NodeChange(ResourceType type, Yaml before, Yaml now) {
  /** Where a node is built is a change of its own, and labels change nothing that is built. */
  private static final Set<String> NOT_CONFIGS =
      Set.of("database", "schema", "alias", "tags", "group");

  private static final List<String> TEST_CONFIGS =
      List.of(
          "severity",
          "where",
          "limit",
          "fail_calc",
          "warn_if",
          "error_if",
          "store_failures",
          "store_failures_as");

  /** Any change but one of a macro. */
  boolean any() {
    return switch (type) {
      case SOURCE ->
          relation()
              || configs()
              || differ("fqn", "quoting", "freshness", "loaded_at_field", "external");
      case EXPOSURE ->
          configs()
              || differ("fqn", "type", "owner", "maturity", "url", "description", "label")
              || !parents(before).equals(parents(now));
      case METRIC ->
          differ("filter", "type", "description", "label")
              || !parameters(before).equals(parameters(now))
              || configs();
      case SEMANTIC_MODEL ->
          differ(
              "model",
              "description",
              "defaults",
              "entities",
              "dimensions",
              "measures",
              "primary_entity",
              "config");
      case SAVED_QUERY ->
          differ("query_params", "description", "label", "config", "tags")
              || !exports(before).equals(exports(now));
      case UNIT_TEST ->
          differ("model", "overrides", "versions") || !fixtures(before).equals(fixtures(now));
      default ->
          body()
              || configs()
              || differ("fqn")
              || (!isGenericTest()
                  && (descriptions()
                      || relation()
                      || contract()
                      || differ("latest_version", "access", "deprecation_date")));
    };
  }

  boolean body() {
    if (type == ResourceType.SEED) {
      // dbt records only the path of a large seed.
      Yaml checksum = before.get("checksum");
      return "path".equals(checksum.get("name").plain())
          ? !Likeness.same(checksum.get("checksum"), now.get("original_file_path"))
          : differ("checksum");
    }
    return !isGenericTest() && !code(before).equals(code(now));
  }

  boolean configs() {
    Set<String> keys = new HashSet<>(before.get("unrendered_config").entries().keySet());
    keys.addAll(now.get("unrendered_config").entries().keySet());
    keys.removeAll(NOT_CONFIGS);
    // dbt notes under such keys which configs the code of a Python model reads.
    keys.removeIf(key -> key.endsWith("_keys_used") || key.endsWith("_keys_defaults"));
    if (type == ResourceType.TEST) {
      keys.retainAll(TEST_CONFIGS);
    }
    return keys.stream().anyMatch(this::configDiffers);
  }

  boolean relation() {
    return type == ResourceType.SOURCE
        ? differ("schema", "identifier") || (differ("database") && differ("unrendered_database"))
        : !isGenericTest()
            && Stream.of("database", "schema", "alias").anyMatch(this::configDiffers);
  }

  boolean descriptions() {
    Yaml persisted = now.get("config").get("persist_docs");
    return (persisted.find("relation").filter(Yaml::flag).isPresent() && differ("description"))
        || (persisted.find("columns").filter(Yaml::flag).isPresent()
            && !columnDescriptions(before).equals(columnDescriptions(now)));
  }

  boolean contract() {
    return type == ResourceType.MODEL && !ContractTerms.of(before).equals(ContractTerms.of(now));
  }

  /**
   * A config is unchanged if it is written as before, though another target renders it otherwise.
   */
  private boolean configDiffers(String key) {
    return !Likeness.sameUnder(before.get("unrendered_config"), now.get("unrendered_config"), key)
        && !Likeness.sameUnder(before.get("config"), now.get("config"), key);
  }

  private boolean isGenericTest() {
    return now.find("test_metadata").isPresent();
  }

  private boolean differ(String... keys) {
    return !Likeness.sameUnder(before, now, keys);
  }

  private static String code(Yaml node) {
    return node.find("raw_code").map(Yaml::text).orElse("").replace("\r\n", "\n").strip();
  }

  private static Set<String> parents(Yaml node) {
    return new HashSet<>(node.get("depends_on").get("nodes").texts());
  }

  private static Object columnDescriptions(Yaml node) {
    return Likeness.essence(node.get("columns").mapChildren(column -> column.get("description")));
  }

  private static Object parameters(Yaml metric) {
    return Likeness.essence(
        metric.get("type_params").with(Yaml.of("input_measures", null, metric.location())));
  }

  private static Object exports(Yaml query) {
    return Likeness.essence(
        query
            .get("exports")
            .mapChildren(export -> export.with(Yaml.of("config", null, query.location()))));
  }

  /** dbt reorders the rows of a fixture. */
  private static List<String> fixtures(Yaml test) {
    return Stream.concat(test.get("given").items().stream(), Stream.of(test.get("expect")))
        .map(
            fixture ->
                Likeness.essence(fixture.get("input"))
                    + " "
                    + fixture.get("rows").oneOrMore().stream()
                        .map(row -> Likeness.essence(row).toString().strip())
                        .sorted()
                        .toList())
        .toList();
  }
}
