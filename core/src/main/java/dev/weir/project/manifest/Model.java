package dev.weir.project.manifest;

import dev.weir.project.loads.Rule;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Optional;

/**
 * A query that becomes a table, a view or a file.
 *
 * @param partitionBy each term as written, such as {@code month(day)}; {@code
 *     config().findOrMeta("partition_by")} knows where
 * @param incremental present just when the materialization is {@code INCREMENTAL}
 */
public record Model(
    Definition definition,
    Code code,
    Materialization materialization,
    List<String> partitionBy,
    Optional<Incremental> incremental,
    Contract contract)
    implements RelationNode, SqlNode {
  public Model {
    partitionBy = List.copyOf(partitionBy);
  }

  /** What a model is built as. */
  public enum Materialization {
    TABLE,
    VIEW,
    /** Never built: its query is put into each query that reads it. */
    EPHEMERAL,
    INCREMENTAL,
    /** dbt-duckdb's: a file outside the lake, and a view of it. */
    EXTERNAL,
    /** dbt-duckdb's: a table macro. */
    TABLE_FUNCTION,
    /** Built by the materialization block that {@link Model#materializationName} names. */
    CUSTOM
  }

  @Override
  public ResourceType resourceType() {
    return ResourceType.MODEL;
  }

  /** A version of a model is shown as {@code orders.v2}. */
  @Override
  public String name() {
    return definition.versionedName();
  }

  public String materializationName() {
    return config().find("materialized").orElseThrow().text();
  }

  /** Present if the model is a cube, which is a table of its query's roll-ups. */
  public Optional<Cube> cube() {
    return materialization == Materialization.TABLE
            && materializationName().equals(Cube.MATERIALIZATION)
        ? Optional.of(Cube.of(config()))
        : Optional.empty();
  }

  /** Present if the model sets {@code scd}. */
  public Optional<Dimension> dimension() {
    return Dimension.of(config());
  }

  /** As written. Projects have their own uses for the word, so only a list of mappings counts. */
  public List<Rule> rules() {
    return config()
        .findOrMeta("rules")
        .filter(rules -> rules.isList() && rules.items().stream().anyMatch(Yaml::isMapping))
        .map(Rule::list)
        .orElse(List.of());
  }

  public boolean isEphemeral() {
    return materialization == Materialization.EPHEMERAL;
  }

  /** Such a model is in the graph, and is refused when it is selected. */
  public boolean isPython() {
    return definition.origin().isPython();
  }

  public Access access() {
    return config().find("access").map(word -> word.choice(Access.class)).orElse(Access.PROTECTED);
  }
}
