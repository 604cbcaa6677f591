package dev.weir.ops;

import dev.weir.base.Finding;
import dev.weir.base.NodeKind;
import dev.weir.base.NodeResult;
import dev.weir.base.RunRecord;
import java.util.List;
import java.util.Objects;

/**
 * A load that a run held. It has staged none of the rows that it read, so its table looks sound.
 *
 * @param deliveries those at fault
 */
public record HeldLoad(String load, List<String> deliveries) {
  private static final int MOST_NAMED = 10;

  static List<HeldLoad> in(RunRecord run) {
    return run.nodes().stream()
        .filter(node -> node.kind() == NodeKind.LOAD)
        .map(NodeResult::name)
        .map(load -> new HeldLoad(load, deliveries(run, load)))
        .filter(held -> !held.deliveries().isEmpty())
        .toList();
  }

  private static List<String> deliveries(RunRecord run, String load) {
    return run.findings().stream()
        .filter(finding -> finding.holds() && finding.node().equals(load))
        .map(Finding::delivery)
        .filter(Objects::nonNull)
        .map(Finding.Delivery::name)
        .distinct()
        .toList();
  }

  /** What a reader of the run's tables must know. */
  public String notice() {
    int named = Math.min(MOST_NAMED, deliveries.size());
    return ("The run held %s%s. %s and the tables below it are shown without those rows,"
            + " and without any others that the load read in that run.")
        .formatted(
            String.join(", ", deliveries.subList(0, named)),
            named == deliveries.size() ? "" : " and " + (deliveries.size() - named) + " more",
            load);
  }
}
