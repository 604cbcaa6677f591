package dev.weir.load.guard;

import dev.weir.project.loads.Guard;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds a value with a steady share of which only a few rows are left, as when one sender's feed
 * broke off early in the period.
 *
 * @param history the column in the earlier batches
 */
record Remnants(String column, ColumnSummary now, List<ColumnSummary> history, Occasion occasion) {
  private static final int FEWEST_ROWS = 50;

  /** Of the least share that it ever had, no more than this part is worth a word. */
  private static final double NOTABLE = 0.3;

  private static final double DECISIVE = 0.15;

  /** A steady share has never been under this part of its highest. */
  private static final double STEADY = 0.5;

  Optional<Alarm> find() {
    if (now.kind() != ColumnSummary.Kind.TEXT || history.size() < History.FEWEST) {
      return Optional.empty();
    }
    return now.values().keySet().stream()
        .flatMap(value -> of(value).stream())
        .min(Comparator.comparing(Alarm::strongest).thenComparingDouble(Alarm::chance));
  }

  private Optional<Alarm> of(String value) {
    Share share = now.share(value);
    List<Share> earlier = history.stream().map(each -> each.share(value)).toList();
    double lowest = earlier.stream().mapToDouble(Share::value).min().orElseThrow();
    if (lowest * share.of() < FEWEST_ROWS
        || share.value() > lowest * NOTABLE
        || lowest < Share.highest(earlier) * STEADY
        || Categories.namesATime(value)) {
      return Optional.empty();
    }
    // Rows that have only gone over to another value, as to the next status, are still there.
    boolean areLost = occasion.isOrdinary() && occasion.size() < 1 - lowest / 3;
    return Optional.of(
        new Alarm(
            Guard.MISSING_CATEGORY,
            List.of(column),
            share.chanceAfter(earlier),
            Alarm.holdIf(share.value() <= lowest * DECISIVE && areLost),
            "has hardly a row whose '%s' is '%s': %s of the rows, where earlier deliveries had %s or more."
                .formatted(column, value, Alarm.percent(share.value()), Alarm.percent(lowest)),
            rows -> rows.remembered(column) + " = " + rows.sql().literal(value)));
  }
}
