package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.manifest.Code;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Snapshot;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Checks the settings of a snapshot. */
final class Snapshots {
  private static final String WHAT = "The snapshot";
  private static final List<String> META_COLUMNS =
      List.of("dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to", "dbt_is_deleted");

  private Snapshots() {}

  static Snapshot of(Definition node, Code code) {
    Config config = node.config();
    Yaml materialized = TypedNodes.required(node, "materialized");
    if (!materialized.text().equals("snapshot")) {
      throw materialized.invalid("'snapshot' for a snapshot").toException();
    }
    Snapshot.Strategy strategy =
        TypedNodes.needed(node, "strategy", WHAT).choice(Snapshot.Strategy.class);
    List<String> key = Incrementals.names(config, "unique_key");
    if (key.isEmpty()) {
      throw TypedNodes.needed(node, "unique_key", WHAT)
          .invalid("at least one column")
          .toException();
    }
    if (strategy == Snapshot.Strategy.TIMESTAMP) {
      TypedNodes.needed(node, "updated_at", WHAT);
    }
    return new Snapshot(
        node,
        code,
        strategy,
        key,
        config.find("updated_at").map(Yaml::text),
        strategy == Snapshot.Strategy.CHECK ? checkColumns(node) : List.of(),
        hardDeletes(config),
        config.find("dbt_valid_to_current").map(Yaml::text),
        metaColumns(TypedNodes.required(node, "snapshot_meta_column_names")));
  }

  private static List<String> checkColumns(Definition node) {
    Yaml columns = TypedNodes.needed(node, "check_cols", WHAT);
    if (columns.isList() ? columns.items().isEmpty() : !columns.text().equals("all")) {
      throw columns.invalid("'all' or a list of at least one column").toException();
    }
    return columns.isList() ? columns.texts() : List.of();
  }

  private static Snapshot.HardDeletes hardDeletes(Config config) {
    Optional<Yaml> stated = config.find("hard_deletes");
    Optional<Yaml> older = config.find("invalidate_hard_deletes").filter(Yaml::flag);
    if (stated.isPresent() && older.isPresent()) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG, "Both hard_deletes and invalidate_hard_deletes are set.")
          .at(older.get().location())
          .withHint("Keep hard_deletes.")
          .toException();
    }
    return stated
        .map(written -> written.choice(Snapshot.HardDeletes.class))
        .orElse(older.isPresent() ? Snapshot.HardDeletes.INVALIDATE : Snapshot.HardDeletes.IGNORE);
  }

  private static Snapshot.MetaColumns metaColumns(Yaml renamed) {
    renamed.allowOnly(META_COLUMNS);
    List<String> names =
        META_COLUMNS.stream().map(name -> renamed.find(name).map(Yaml::text).orElse(name)).toList();
    if (names.stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().count()
        < names.size()) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG, "Two of the snapshot's meta columns have one name.")
          .at(renamed.location())
          .toException();
    }
    return new Snapshot.MetaColumns(
        names.get(0), names.get(1), names.get(2), names.get(3), names.get(4));
  }
}
