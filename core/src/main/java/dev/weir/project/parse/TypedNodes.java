package dev.weir.project.parse;

import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.loads.Rule;
import dev.weir.project.macro.Macros;
import dev.weir.project.manifest.Code;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Contract;
import dev.weir.project.manifest.Cube;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Incremental;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.Seed;
import dev.weir.project.refusal.NotSupported;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Checks the merged config of an enabled node, and gives the node its typed form. */
final class TypedNodes {
  private static final List<String> BUILT_IN =
      List.of(
          "table",
          "view",
          "incremental",
          "ephemeral",
          "external",
          "table_function",
          Cube.MATERIALIZATION);

  private TypedNodes() {}

  static Model model(Definition node, Code code, Contract contract, Parsing parsing) {
    Config config = node.config();
    Macros macros = parsing.project().macros();
    EngineKind engine = parsing.project().engineOf(ResourceType.MODEL, config);
    Model.Materialization materialization =
        materialization(required(node, "materialized"), macros, engine);
    checkTableSettings(config);
    Optional<Yaml> partitionBy = config.findOrMeta("partition_by");
    if (partitionBy.filter(Yaml::isMapping).isPresent()) {
      // This is BigQuery's form, which packages set for every warehouse and dbt-duckdb passes over.
      parsing
          .warnings()
          .add(
              partitionBy
                  .get()
                  .invalid("a list such as [region, month(day)]")
                  .withHint("The table is not partitioned."));
      partitionBy = Optional.empty();
    }
    Model model =
        new Model(
            node,
            code,
            materialization,
            partitionBy.map(Yaml::texts).orElse(List.of()),
            materialization == Model.Materialization.INCREMENTAL
                ? Optional.of(Incrementals.of(node, macros))
                : Optional.empty(),
            contract);
    checkKeeping(model);
    model.cube();
    return model;
  }

  /** Refuses {@code scd} and rules where the model's kind gives them no rows to work on. */
  private static void checkKeeping(Model model) {
    boolean written =
        model.materialization() == Model.Materialization.TABLE
            || model.incremental().filter(settings -> settings.microbatch().isEmpty()).isPresent();
    String hint = "Make the model a table, or incremental by another strategy than microbatch.";
    if (model.dimension().isPresent()) {
      boolean byKey =
          model.config().find("incremental_strategy").isEmpty()
              || model
                  .incremental()
                  .map(Incremental::strategy)
                  .filter(
                      strategy ->
                          strategy != Incremental.Strategy.MERGE
                              && strategy != Incremental.Strategy.DELETE_INSERT)
                  .isEmpty();
      if (!written || !byKey) {
        throw Problem.of(
                ErrorCode.INVALID_CONFIG, "'scd' needs a table whose rows are written by key.")
            .at(model.config().findOrMeta("scd").orElseThrow().location())
            .withHint("Make the model a table, or incremental with no incremental_strategy.")
            .toException();
      }
    }
    boolean unstored =
        model.isEphemeral() || model.materialization() == Model.Materialization.TABLE_FUNCTION;
    for (Rule rule : model.rules()) {
      if (unstored || (!written && rule.otherwise() == Rule.Otherwise.QUARANTINE)) {
        throw Problem.of(
                ErrorCode.INVALID_CONFIG,
                "The rule '%s' cannot %s the rows of this kind of model.",
                rule.name(),
                unstored ? "check" : "set aside")
            .at(rule.check().location())
            .withHint(hint)
            .toException();
      }
    }
  }

  private static Model.Materialization materialization(
      Yaml written, Macros macros, EngineKind engine) {
    String name = written.text();
    if (BUILT_IN.contains(name) && !macros.definesMaterialization(name, engine)) {
      return name.equals(Cube.MATERIALIZATION)
          ? Model.Materialization.TABLE
          : written.choice(Model.Materialization.class);
    }
    if (macros.definesMaterialization(name, engine)
        || NotSupported.MATERIALIZATIONS.contains(name)) {
      return Model.Materialization.CUSTOM;
    }
    throw written
        .invalid(
            "one of " + String.join(", ", BUILT_IN) + ", or the name of a materialization block")
        .suggesting(name, BUILT_IN)
        .toException();
  }

  /** Reads what a run will read, so that a bad value stops the command before anything is built. */
  private static void checkTableSettings(Config config) {
    config.fullRefresh();
    config.sortBy();
    config.persistsDocs("relation");
    config.persistsDocs("columns");
  }

  static Seed seed(Definition node, Path file, List<String> macros) {
    checkTableSettings(node.config());
    Map<String, String> types = new LinkedHashMap<>();
    required(node, "column_types")
        .entries()
        .forEach((name, type) -> types.put(name, type.text().strip()));
    Yaml delimiter = required(node, "delimiter");
    if (delimiter.text().codePointCount(0, delimiter.text().length()) != 1) {
      throw delimiter.invalid("one character").toException();
    }
    return new Seed(node, file, types, delimiter.text(), macros);
  }

  static DataTest test(Definition node, Code code, Optional<DataTest.Generic> generic) {
    Optional<Yaml> limit = node.config().find("limit");
    if (limit.isPresent() && limit.get().wholeNumber() < 0) {
      throw limit.get().invalid("a count of rows").toException();
    }
    DataTest.Thresholds thresholds =
        new DataTest.Thresholds(
            required(node, "severity").choice(DataTest.Severity.class),
            required(node, "fail_calc").text(),
            required(node, "error_if").text(),
            required(node, "warn_if").text(),
            limit.map(rows -> OptionalLong.of(rows.wholeNumber())).orElse(OptionalLong.empty()));
    DataTest test = new DataTest(node, code, thresholds, generic);
    test.storage();
    return test;
  }

  /** A config that has a default. If it was set to null, reading it names the node's file. */
  static Yaml required(Definition node, String key) {
    return node.config().find(key).orElseGet(() -> Yaml.of(key, null, node.origin().location()));
  }

  /** A config without which a node, called something like "The snapshot", cannot be built. */
  static Yaml needed(Definition node, String key, String what) {
    return node.config()
        .find(key)
        .orElseThrow(
            () ->
                Problem.of(
                        ErrorCode.INVALID_CONFIG,
                        "%s '%s' needs the config '%s'.",
                        what,
                        node.name(),
                        key)
                    .at(node.origin().location())
                    .toException());
  }
}
