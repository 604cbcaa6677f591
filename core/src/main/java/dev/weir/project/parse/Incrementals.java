package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.macro.Macros;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Incremental;
import dev.weir.project.yaml.Times;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks the settings of an incremental model. */
final class Incrementals {
  private static final Map<String, Incremental.Strategy> STRATEGIES =
      Map.of(
          "append", Incremental.Strategy.APPEND,
          "merge", Incremental.Strategy.MERGE,
          "delete+insert", Incremental.Strategy.DELETE_INSERT,
          "delete_insert", Incremental.Strategy.DELETE_INSERT,
          "insert_overwrite", Incremental.Strategy.INSERT_OVERWRITE,
          "microbatch", Incremental.Strategy.MICROBATCH);

  private Incrementals() {}

  static Incremental of(Definition node, Macros macros) {
    Config config = node.config();
    List<String> key = names(config, "unique_key");
    Incremental.Strategy strategy =
        config
            .find("incremental_strategy")
            .filter(written -> !written.text().isEmpty() && !written.text().equals("default"))
            .map(written -> strategy(written, node, macros))
            .orElse(
                key.isEmpty() ? Incremental.Strategy.APPEND : Incremental.Strategy.DELETE_INSERT);
    List<String> updated = names(config, "merge_update_columns");
    List<String> excluded = names(config, "merge_exclude_columns");
    if (strategy == Incremental.Strategy.MERGE && !updated.isEmpty() && !excluded.isEmpty()) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "Both merge_update_columns and merge_exclude_columns are set.")
          .at(TypedNodes.required(node, "merge_exclude_columns").location())
          .withHint("Keep one of them.")
          .toException();
    }
    List<String> predicates = names(config, "predicates");
    return new Incremental(
        strategy,
        key,
        predicates.isEmpty() ? names(config, "incremental_predicates") : predicates,
        updated,
        excluded,
        config
            .find("on_schema_change")
            .map(written -> written.choice(Incremental.OnSchemaChange.class))
            .orElse(Incremental.OnSchemaChange.IGNORE),
        strategy == Incremental.Strategy.MICROBATCH
            ? Optional.of(microbatch(node))
            : Optional.empty());
  }

  /** One text or a list of them. An empty one sets nothing. */
  static List<String> names(Config config, String key) {
    return config.find(key).map(Yaml::texts).orElse(List.of()).stream()
        .filter(text -> !text.isBlank())
        .toList();
  }

  private static Incremental.Strategy strategy(Yaml written, Definition node, Macros macros) {
    Incremental.Strategy builtIn = STRATEGIES.get(written.text());
    if (builtIn != null) {
      return builtIn;
    }
    String macro = "get_incremental_" + written.text().replace('+', '_') + "_sql";
    if (macros.visible(node.packageName(), macro) == null) {
      throw written
          .invalid("append, merge, delete+insert, insert_overwrite or microbatch")
          .withHint("For a strategy of your own, define the macro " + macro + ".")
          .suggesting(written.text(), STRATEGIES.keySet())
          .toException();
    }
    return Incremental.Strategy.CUSTOM;
  }

  private static Incremental.Microbatch microbatch(Definition node) {
    Optional<Yaml> lookback = node.config().find("lookback");
    long batches = lookback.map(Yaml::wholeNumber).orElse(1L);
    if (batches < 0 || batches > Integer.MAX_VALUE) {
      throw lookback.orElseThrow().invalid("a count of batches").toException();
    }
    String what = "The microbatch model";
    return new Incremental.Microbatch(
        TypedNodes.needed(node, "event_time", what).text(),
        Times.instant(TypedNodes.needed(node, "begin", what)),
        TypedNodes.needed(node, "batch_size", what).choice(Incremental.BatchSize.class),
        (int) batches);
  }
}
