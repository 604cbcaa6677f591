package dev.weir.project.parse;

import dev.weir.project.macro.Macros;
import dev.weir.project.manifest.Code;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Contract;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Model;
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
  private TypedNodes() {}

  static Model model(Definition node, Code code, Macros macros, Warnings warnings) {
    Config config = node.config();
    Yaml materialized = required(node, "materialized");
    String name = materialized.text();
    boolean custom =
        macros.definesMaterialization(name) && !name.equals("table") && !name.equals("view");
    if (custom || NotSupported.MATERIALIZATIONS.contains(name)) {
      throw NotSupported.feature(
          "The materialization '" + name + "' of the model '" + node.name() + "'",
          materialized.location());
    }
    NotSupported.checkModel(config);
    Optional<Yaml> partitionBy = config.findOrMeta("partition_by");
    if (partitionBy.filter(Yaml::isMapping).isPresent()) {
      // This is BigQuery's form, which packages set for every warehouse and dbt-duckdb passes over.
      warnings.add(
          partitionBy
              .get()
              .invalid("a list such as [region, month(day)]")
              .withHint("The table is not partitioned."));
      partitionBy = Optional.empty();
    }
    return new Model(
        node,
        code,
        materialized.choice(Model.Materialization.class),
        partitionBy.map(Yaml::texts).orElse(List.of()),
        Optional.empty(),
        new Contract(false, List.of()));
  }

  static Seed seed(Definition node, Path file) {
    Map<String, String> types = new LinkedHashMap<>();
    required(node, "column_types").entries().forEach((name, type) -> types.put(name, type.text()));
    Yaml delimiter = required(node, "delimiter");
    if (delimiter.text().codePointCount(0, delimiter.text().length()) != 1) {
      throw delimiter.invalid("one character").toException();
    }
    return new Seed(node, file, types, delimiter.text(), List.of());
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
    return new DataTest(node, code, thresholds, generic);
  }

  /** A config that has a default. If it was set to null, reading it names the node's file. */
  private static Yaml required(Definition node, String key) {
    return node.config().find(key).orElseGet(() -> Yaml.of(key, null, node.origin().location()));
  }
}
