package dev.weir.model.incremental;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.manifest.Incremental;
import dev.weir.project.manifest.Model;
import dev.weir.project.yaml.Yaml;
import dev.weir.write.Layout;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** How an incremental model's table is partitioned. */
final class Partitions {
  private static final Set<String> GRANULARITIES = Set.of("hour", "day", "month", "year");

  private Partitions() {}

  /**
   * BigQuery's mapping is otherwise passed over as a mere layout, but to {@code insert_overwrite}
   * it says which rows go.
   */
  static Layout of(Model model, Incremental settings) {
    Optional<Yaml> mapping = model.config().findOrMeta("partition_by").filter(Yaml::isMapping);
    if (settings.strategy() != Incremental.Strategy.INSERT_OVERWRITE || mapping.isEmpty()) {
      return Layout.partitionedBy(model.partitionBy());
    }
    Yaml written = mapping.get();
    String granularity =
        written.find("granularity").map(Yaml::text).orElse("day").toLowerCase(Locale.ROOT);
    if (written.find("range").isPresent() || !GRANULARITIES.contains(granularity)) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "insert_overwrite takes a partition_by mapping only by hour, day, month or year.")
          .at(written.location())
          .withHint("Write partition_by as a list, such as [region, month(day)].")
          .toException();
    }
    return Layout.partitionedBy(List.of(granularity + "(" + written.require("field").text() + ")"));
  }
}
